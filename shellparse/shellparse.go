// Package shellparse turns a command line into the commands it would run.
//
// It is for programs that inspect what a coding agent is about to do. Each
// [Command] has its argv, its directory, what feeds it and what consumes it.
// Lists, pipelines, subshells and loops are flattened, and wrappers such as env,
// timeout, xargs and sh -c are replaced by what they wrap.
//
// A [Parser] reads Bash or PowerShell, into the same commands.
//
// Nothing is run or expanded, and neither the disk nor the environment is read.
// So the package is no sandbox: it doesn't follow the shell's aliases, functions or
// scripts, and must not be used to decide that a line is safe.
package shellparse

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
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
	File                    // a file, a descriptor, a here-document, a here-string or a PowerShell value
	Captured                // a substitution: $(…), `…`, <(…) or >(…); in PowerShell, an assignment or expression too
)

// A Command is one program that the line would run.
type Command struct {
	// Args is the argv, without wrappers and assignments. It is never empty.
	Args []Word
	// Alias is the name that the line has for the program, if that is one of [Parser.Aliases].
	// Args then start with what it stands for.
	Alias string
	// Dir is the directory after any cd. It is empty if the line hasn't moved, and
	// otherwise absolute, under ~, or relative to where the line started.
	Dir Word

	Stdin, Stdout Stream
	// From and To are the neighbours in a pipeline, or nil. Next to a group such
	// as { a; b; }, From is its last command and To its first.
	From, To *Command
	// SharesPipe is set if the pipe that it writes to has such a group at either end.
	SharesPipe bool

	// Condition is set if an if, while or until tests the command.
	Condition bool
	// Optional is set if it stands in a branch, in a loop's body or after ||, so that there
	// is no telling how often it runs.
	Optional bool
	// Xargs is set if xargs or PowerShell's ForEach-Object runs the command, with more
	// arguments taken from Stdin.
	Xargs bool
	// Wrapper names the wrapper that stood right before Args, if any. It matters for
	// "rtk", which has its own versions of some programs; "rtk proxy" runs the real one.
	Wrapper string

	// Dialect is the language that the command was written in. It is the line's own,
	// except inside sh -c or pwsh -Command. The fields below it are PowerShell's.
	Dialect Dialect
	// Params are the arguments as a cmdlet gets them, while Args are as a program does.
	// They are nil behind a wrapper, which can't run a cmdlet.
	Params []Param
	// Select is what is picked from the output on its way to Stdout, as written. It is
	// "[0..9]" in (a)[0..9], and ".Count" in (a).Count.
	Select string
	// Replays are the later uses that print or pipe a variable which holds the output,
	// as in $x = a; $x[0..9]. Each is a copy of the command with the Stdout, To and
	// Select of that use. They aren't among the line's commands, but may be the From of one.
	Replays []*Command

	variables variables
}

// Resolve returns the string or number that a word stands for, if it is a PowerShell variable
// that the line has set before c. It returns any other word as it is.
func (c *Command) Resolve(w Word) Word {
	if text := c.variables.get(w.Text).text; w.Unknown && text != "" {
		return Word{Text: text}
	}
	return w
}

// Name returns the program's name, without a directory or ".exe". It is empty if
// the name is unknown. PowerShell ignores the case of names, so there it is in lower case.
func (c *Command) Name() string { return c.Dialect.programName(c.Args[0]) }

func (d Dialect) programName(w Word) string {
	if w.Unknown {
		return ""
	}
	name := w.Text[max(strings.LastIndexByte(w.Text, '/'), strings.LastIndexByte(w.Text, '\\'))+1:]
	if d == PowerShell {
		name = strings.ToLower(name)
	}
	return strings.TrimSuffix(name, ".exe")
}

// ErrLimit is wrapped by the error for a line that is too large to read: over
// 128 KiB, 10,000 words or 200 levels of nesting.
var ErrLimit = errors.New("past a limit")

const (
	maxBytes = 128 << 10 // Linux can't pass a longer line to sh -c either.
	maxWords = 10000
	maxDepth = 200
)

func limitError(n int, unit string) error {
	return fmt.Errorf("%w: more than %d %s", ErrLimit, n, unit)
}

// A Script is what a line would do.
type Script struct {
	// Commands are in the order in which they are written. They include every branch of a
	// conditional, and leave out the bodies of functions. A PowerShell script block counts
	// if &, ., ForEach-Object or Where-Object runs it.
	Commands []*Command
	// Writes is set if the line may write to a file other than through its commands: with a
	// redirect, a wrapper's flag such as time -o, or a .NET method.
	Writes bool
}

// A Parser reads command lines. The zero value reads Bash. It is safe for concurrent use.
type Parser struct {
	Dialect Dialect
	// Aliases give the program that each of some others is read as, such as "env" for a
	// wrapper of your own. Unlike a shell's, they apply behind wrappers and in sh -c too.
	Aliases map[string]string
}

// Parse reads a line or a script. PowerShell's syntax for script files, such as classes and
// attributes, is an error.
func (p Parser) Parse(line string) (Script, error) {
	w := walker{aliases: p.Aliases, commandOf: map[*ps.Node]*Command{}}
	err := w.walk(line, &shell{}, wiring{Dialect: p.Dialect})
	if err != nil || w.err != nil {
		return Script{}, cmp.Or(err, w.err)
	}
	return Script{Commands: w.commands, Writes: w.writes}, nil
}
