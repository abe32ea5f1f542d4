// Package shellparse turns a command line into the commands it would run.
//
// It is for programs that inspect what a coding agent is about to do. Each
// [Command] has its argv, its directory, what feeds it and what consumes it.
// Lists, pipelines, subshells and loops are flattened, and wrappers such as env,
// timeout, xargs and sh -c are replaced by what they wrap.
//
// Nothing is run or expanded, and neither the disk nor the environment is read.
// So the package is no sandbox: it doesn't follow aliases, functions or
// scripts, and must not be used to decide that a line is safe.
package shellparse

import (
	"errors"
	"fmt"
	"strings"
)

// A Word is one argument, with its quotes removed.
type Word struct {
	// Text is the word's value. Expansions and a leading ~ stay as written.
	Text string
	// Unknown is set if the value depends on something that is only known when
	// the line runs, such as a variable. The word may then be any number of words.
	Unknown bool
	// Glob is set if the shell would expand a wildcard or braces in Text.
	Glob bool
}

// String returns w.Text.
func (w Word) String() string { return w.Text }

// A Stream is where a command's standard input or output is connected.
type Stream uint8

// The connections of a stream.
const (
	Inherited Stream = iota // whatever the whole line is connected to
	Pipe                    // another command of a pipeline
	File                    // a file, a descriptor, a here-document or a here-string
	Captured                // a substitution: $(…), `…`, <(…) or >(…)
)

// A Command is one program that the line would run.
type Command struct {
	// Args is the argv, without wrappers and assignments. It is never empty.
	Args []Word
	// Dir is the directory after any cd. It is empty if the line hasn't moved, and
	// otherwise absolute, under ~, or relative to where the line started.
	Dir Word

	Stdin, Stdout Stream
	// From and To are the neighbours in a pipeline, or nil. Next to a group such
	// as { a; b; }, From is its last command and To its first.
	From, To *Command

	// Condition is set if an if, while or until tests the command.
	Condition bool
	// Xargs is set if xargs runs the command, with more arguments taken from Stdin.
	Xargs bool
	// Wrapper names the wrapper that stood right before Args, if any. It matters for
	// "rtk", which has its own versions of some programs; "rtk proxy" runs the real one.
	Wrapper string
}

// Name returns the program's name, without a directory or ".exe". It is empty if
// the name is unknown.
func (c *Command) Name() string { return programName(c.Args[0]) }

func programName(w Word) string {
	if w.Unknown {
		return ""
	}
	name := w.Text[max(strings.LastIndexByte(w.Text, '/'), strings.LastIndexByte(w.Text, '\\'))+1:]
	return strings.TrimSuffix(name, ".exe")
}

// ErrLimit is wrapped by the error for a line that is too large to read: over
// 128 KiB, 1,000 commands, 10,000 words, 200 levels of nesting or 4 levels of sh -c.
var ErrLimit = errors.New("past a limit")

const (
	maxBytes    = 128 << 10 // Linux can't pass a longer line to sh -c either.
	maxWords    = 10000
	maxCommands = 1000
	maxDepth    = 200
	maxShells   = 4
)

func limitError(n int, unit string) error {
	return fmt.Errorf("%w: more than %d %s", ErrLimit, n, unit)
}

// Parse returns the commands of a Bash line or script, in the order in which they
// are written. It includes every branch of a conditional, and leaves out the
// bodies of functions. It is safe for concurrent use.
func Parse(line string) ([]*Command, error) {
	file, err := parse(line)
	if err != nil {
		return nil, err
	}
	w := walker{source: line, commands: make([]*Command, 0, 8)}
	w.stmts(file.Stmts, &shell{}, wiring{})
	return w.result()
}

// ParseArgs is [Parse] for a command that is already split into words, which
// may be a wrapper, as in bash -lc "ls | head".
func ParseArgs(argv []string) ([]*Command, error) {
	size := 0
	for _, arg := range argv {
		if size += len(arg) + 1; size > maxBytes+1 {
			return nil, limitError(maxBytes>>10, "KiB")
		}
	}
	var w walker
	if !w.count(len(argv)) {
		return w.result()
	}
	args := make([]Word, len(argv))
	for i, arg := range argv {
		args[i].Text = arg
	}
	w.run(args, &shell{}, wiring{})
	return w.result()
}
