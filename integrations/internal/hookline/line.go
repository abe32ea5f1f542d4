// Package hookline writes the command lines of our hooks, and tells them from the other
// lines in a host's settings.
package hookline

import (
	"fmt"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Name is the binary's name, by which a line finds it on PATH.
const Name = "cymbal-hook"

// A Shell is the form of a line, named for the shells that can run it.
//
// In every form a missing or crashing binary prints nothing and exits 0, because hosts
// block the tool on some exit codes and take a complaint for a reply.
type Shell uint8

// The forms. Users' files hold each for good, so never change one: retire it, and add another.
const (
	Posix Shell = iota
	PowerShell
	AnyShell // sh, PowerShell 7 and Windows PowerShell 5.1
	FirstPosix
	FirstPowerShell

	shells // how many forms there are
)

// A Line is a hook's command line, in parts.
type Line struct {
	Shell   Shell
	Program string // an absolute path, or Name
	Args    string
}

// anyShellLine has PowerShell's code in a string that sh ignores, and sh's code in a
// comment that PowerShell ignores. A backslash escapes a quote only in sh, so the two
// quotes behind it open that string for sh, and are an empty string for PowerShell.
//
// Cursor shapes both ends of the line. On Windows it may put a pipe and an & in front,
// so the line starts with a command that both shells have, and which in PowerShell saves
// piped input. Elsewhere it may append a here-document, so the line ends with sh's
// group. On Windows it may also append code, so PowerShell's comment must be closed.
const anyShellLine = `set payload -Description \''; %s; {<#'; { %s || true \#>/dev/null; } 2>/dev/null`

// String returns the command line.
func (l Line) String() string {
	switch l.Shell {
	case Posix:
		return "{ " + l.posixCalls() + " || true; } 2>/dev/null"
	case PowerShell:
		return l.powerShellCalls(singleQuoted, "%s")
	case AnyShell:
		return fmt.Sprintf(anyShellLine, l.powerShellCalls(doubleQuoted, "if ($payload) {$payload | %s} else {%[1]s}"), l.posixCalls())
	}
	return l.retired()
}

// FallsBack reports whether the line tries the name on PATH if the program is gone, as
// it is after a version manager's upgrade or on another machine with the same dotfiles.
func (l Line) FallsBack() bool { return l.Program != Name && !l.Shell.IsRetired() }

func (l Line) posixCalls() string {
	calls := posixQuoted(l.Program) + " " + l.Args
	if l.FallsBack() {
		// A binary that is there but failed may have replied already, so it gets no second try.
		calls += " || test -x " + posixQuoted(l.Program) + " || " + Name + " " + l.Args
	}
	return calls
}

// powerShellCalls puts the call of the program into statement, which is a format string.
func (l Line) powerShellCalls(quote func(string) string, statement string) string {
	run := func(program string) string { return fmt.Sprintf(statement, program+" "+l.Args+" 2>$null") }
	if !l.FallsBack() {
		return "try {" + run(Name) + "} catch {}; exit 0"
	}
	return fmt.Sprintf("foreach ($hook in %s, %s) {try {%s; break} catch {}}; exit 0", quote(l.Program), quote(Name), run("& $hook"))
}

// Path returns the program in this system's spelling.
func (l Line) Path() string { return filepath.FromSlash(l.Program) }

func posixQuoted(word string) string {
	quoted, err := syntax.Quote(word, syntax.LangPOSIX)
	if err != nil { // The word has a control character, which single quotes can hold.
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return quoted
}

// singleQuoted quotes a word for PowerShell, which takes curly quotes for straight ones.
func singleQuoted(word string) string {
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(word) + "'"
}

// doubleQuoted quotes a word for PowerShell without a single quote, which would end
// the string that hides PowerShell's code from sh.
func doubleQuoted(word string) string {
	escapes := []string{"'", "$([char]39)"}
	for _, special := range "`$\"“”„" {
		escapes = append(escapes, string(special), "`"+string(special))
	}
	return `"` + strings.NewReplacer(escapes...).Replace(word) + `"`
}
