package shellparse

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parse builds the syntax tree of a Bash script. It only keeps the parser's cost in
// bounds; the walker applies the exact limits.
func parse(script string) (*syntax.File, error) {
	file, err := syntax.NewParser().Parse(&shallowReader{rest: script}, "")
	// The parser has no error value for its own limit, which a long chain of | or &&
	// reaches without recursion.
	if e, ok := errors.AsType[syntax.ParseError](err); ok && strings.HasPrefix(e.Text, "nesting is deeper") {
		return nil, fmt.Errorf("%w: more than %d levels of nesting or %d words", ErrLimit, maxDepth, maxWords)
	}
	return file, err
}

// A shallowReader feeds the parser until it has recursed too far. The parser's own
// limit is 10,000 levels, which take 64 MB of stack, and it has no option for a lower
// one. It reads a kilobyte at a time, so each read is a chance to look at the stack.
type shallowReader struct {
	rest      string
	unchecked int // bytes given since the last look at the stack
}

const (
	maxFrames  = 10 * maxDepth // A level of $(…) takes seven calls.
	checkEvery = 2 << 10       // Walking a deep stack is slow too.
)

func (r *shallowReader) Read(p []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	if r.unchecked >= checkEvery {
		if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
			return 0, limitError(maxDepth, "levels of nesting")
		}
		r.unchecked = 0
	}
	n := copy(p, r.rest)
	r.rest, r.unchecked = r.rest[n:], r.unchecked+n
	return n, nil
}
