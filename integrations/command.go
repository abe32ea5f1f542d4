package integrations

import (
	"fmt"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A verb is the command of ours that a hook runs.
type verb string

const (
	nudgeVerb  verb = "nudge"
	remindVerb verb = "remind"
)

func (v verb) args(format string) string {
	args := string(v) + " --format=" + format + " --live"
	if v == remindVerb {
		args += " --update=if-stale"
	}
	return args
}

// A shell is the form of a command line, named for the shells that can run it.
//
// In every form a missing or crashing binary prints nothing and exits 0, because hosts
// block the tool on some exit codes and take a complaint for a reply.
type shell uint8

const (
	posix shell = iota
	powerShell
	anyShell // sh, PowerShell 7 and Windows PowerShell 5.1

	// The first release wrote these. They don't fall back to PATH, and in the first a
	// here-document that Cursor appends goes to true.
	firstPosix
	firstPowerShell

	shells // how many forms there are
)

func (sh shell) isRetired() bool { return sh == firstPosix || sh == firstPowerShell }

// shell returns the form for a host that has one command for all systems. Nobody knows
// which shell will run a committed file, and on Windows it depends on what is installed.
func (s site) shell() shell {
	if s.windows || s.isCommitted() {
		return anyShell
	}
	return posix
}

// A command is a hook's command line, in parts.
type command struct {
	shell   shell
	program string // an absolute path, or bareName
	args    string
}

// command returns the command that install writes at this site.
func (s site) command(sh shell, e event) command {
	c := command{sh, s.program, e.args()}
	if s.windows && sh != powerShell { // Git Bash needs slashes, and PowerShell accepts them
		c.program = strings.ReplaceAll(c.program, `\`, "/")
	}
	return c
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
func (c command) String() string {
	switch c.shell {
	case posix:
		return "{ " + c.posixCalls() + " || true; } 2>/dev/null"
	case powerShell:
		return c.powerShellCalls(singleQuoted, "%s")
	case anyShell:
		return fmt.Sprintf(anyShellLine, c.powerShellCalls(doubleQuoted, "if ($payload) {$payload | %s} else {%[1]s}"), c.posixCalls())
	case firstPosix:
		return posixQuoted(c.program) + " " + c.args + " 2>/dev/null || true"
	default:
		return "& " + singleQuoted(c.program) + " " + c.args + " 2>$null; exit 0"
	}
}

// fallsBack reports whether the line tries the name on PATH if the program is gone, as
// it is after a version manager's upgrade or on another machine with the same dotfiles.
func (c command) fallsBack() bool { return c.program != bareName && !c.shell.isRetired() }

func (c command) posixCalls() string {
	calls := posixQuoted(c.program) + " " + c.args
	if c.fallsBack() {
		// A binary that is there but failed may have replied already, so it gets no second try.
		calls += " || test -x " + posixQuoted(c.program) + " || " + bareName + " " + c.args
	}
	return calls
}

// powerShellCalls puts the call of the program into statement, which is a format string.
func (c command) powerShellCalls(quote func(string) string, statement string) string {
	run := func(program string) string { return fmt.Sprintf(statement, program+" "+c.args+" 2>$null") }
	if !c.fallsBack() {
		return "try {" + run(bareName) + "} catch {}; exit 0"
	}
	return fmt.Sprintf("foreach ($hook in %s, %s) {try {%s; break} catch {}}; exit 0", quote(c.program), quote(bareName), run("& $hook"))
}

// path returns the program in this system's spelling.
func (c command) path() string { return filepath.FromSlash(c.program) }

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
