package shellparse

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// parsers holds idle parsers, each of which has kilobytes of buffers.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// parse builds the syntax tree. The parser stops its own recursion at 10,000
// levels, which bounds the memory; the walker applies the tighter limits.
func parse(script string) (*syntax.File, error) {
	if len(script) > maxBytes {
		return nil, limitError(maxBytes>>10, "KiB")
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(strings.NewReader(script), "")
	if err == nil {
		return file, nil
	}
	if e, ok := errors.AsType[syntax.ParseError](err); ok && strings.HasPrefix(e.Text, "nesting is deeper") {
		return nil, fmt.Errorf("%w: more than %d levels of nesting or %d commands", ErrLimit, maxDepth, maxCommands)
	}
	return nil, err
}
