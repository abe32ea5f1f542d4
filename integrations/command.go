package integrations

import (
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A verb is the command of ours that a hook runs.
type verb string

const (
	nudgeVerb  verb = "nudge"
	remindVerb verb = "remind"
)

func (v verb) args(format formats.Format) []string {
	args := []string{string(v), "--format=" + string(format), "--live"}
	if v == remindVerb {
		args = append(args, "--update=if-stale")
	}
	return args
}

// A shell is what a host runs its hooks with.
type shell bool

const (
	posix      shell = false
	powerShell shell = true
)

func (m machine) nativeShell() shell { return shell(m.windows) }

// These endings keep a missing or crashing binary from blocking the tool, and its
// complaints from being taken for a reply.
const (
	posixEnding      = " 2>/dev/null || true"
	powerShellEnding = " 2>$null; exit 0"
)

// command returns the line that runs a hook.
func (s site) command(sh shell, v verb, format formats.Format) string {
	args := " " + strings.Join(v.args(format), " ")
	if sh == powerShell {
		return "& '" + powerShellQuotes().Replace(s.program) + "'" + args + powerShellEnding
	}
	program := s.program
	if s.windows { // for Git Bash
		program = strings.ReplaceAll(program, `\`, "/")
	}
	quoted, err := syntax.Quote(program, syntax.LangPOSIX)
	if err != nil { // a control character, which single quotes hold all the same
		quoted = "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
	}
	return quoted + args + posixEnding
}

// powerShellQuotes doubles what PowerShell takes for a single quote.
func powerShellQuotes() *strings.Replacer {
	return strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’")
}

// An owner is whose hook a command line is.
type owner uint8

const (
	theUsers owner = iota
	ours
	cymbals // the hook inside cymbal, which ours replaces
)

// recognise returns whose hook a line is, and the program that it runs. A line that
// does anything else as well is the user's, and has no one program.
func (m machine) recognise(line string) (owner, string) {
	if rest, ok := strings.CutPrefix(line, "& '"); ok {
		line = "'" + strings.NewReplacer("''", `'\''`, "‘‘", "‘", "’’", "’").Replace(rest)
	}
	commands, err := shellparse.Parse(line)
	if err != nil || len(commands) == 0 || commands[0].Stdout != shellparse.Inherited {
		return theUsers, ""
	}
	for _, c := range commands[1:] {
		if c.Name() != "true" && c.Name() != "exit" {
			return theUsers, ""
		}
	}
	program, args := commands[0].Args[0].Text, commands[0].Args[1:]
	// Command.Name would give up on $HOME/bin/cymbal-hook.
	name := strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe")
	behindHook := len(args) > 0 && args[0].Text == "hook"
	if behindHook {
		args = args[1:]
	}
	switch {
	case len(args) == 0 || args[0].Text != string(nudgeVerb) && args[0].Text != string(remindVerb):
	case name == bareName || filepath.FromSlash(program) == m.program:
		return ours, filepath.FromSlash(program)
	case name == "cymbal" && behindHook:
		return cymbals, program
	}
	return theUsers, program
}
