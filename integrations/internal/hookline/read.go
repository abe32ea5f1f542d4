package hookline

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// An Owner is whose hook a command line or a script is.
type Owner uint8

// The owners.
const (
	Users Owner = iota
	Ours
	Cymbals // the hook inside cymbal, which ours replaces
)

// A Reading is what a command line from a file does.
type Reading struct {
	Owner   Owner
	Program string
	Verb    Verb
	// Mixed is set if the line runs a command of the user's too. We never change or
	// remove such a line.
	Mixed bool
}

// Read reads a line. Our binary may have been renamed, so a program of any name is ours
// if it is at the path in binary, or if the line's entry is marked as ours.
func Read(line, binary string, marked bool) (r Reading) {
	parsed, _ := shellparse.Parser{}.Parse(posixSpelling(line)) // A line that doesn't parse has no commands.
	commands := slices.DeleteFunc(parsed.Commands, isGlue)
	mixed := false
	for i, c := range commands {
		call := readCall(c)
		if call.Verb != "" && call.Owner == Users {
			hasFallback := i+1 < len(commands) && commands[i+1].Name() == Name
			if marked || hasFallback || filepath.FromSlash(call.Program) == binary || isRetiredLine(line, call) {
				call.Owner = Ours
			}
		}
		switch {
		case call.Owner == Users:
			mixed = true
		case r.Owner == Users:
			r = call
		case r.Owner != call.Owner:
			mixed = true
		}
	}
	r.Mixed = mixed && r.Owner != Users
	return r
}

// readCall reads one command. It finds no verb unless the output goes to the host.
func readCall(c *shellparse.Command) Reading {
	r, args := Reading{Program: c.Args[0].Text}, c.Args[1:]
	behindHook := len(args) > 0 && args[0].Text == "hook"
	if behindHook {
		args = args[1:]
	}
	if len(args) == 0 || c.Stdout == shellparse.File {
		return r
	}
	if v := Verb(args[0].Text); v != Nudge && v != Remind {
		return r
	}
	r.Verb = Verb(args[0].Text)
	switch name := programName(r.Program); {
	case name == Name:
		r.Owner = Ours
	case name == "cymbal" && behindHook:
		r.Owner = Cymbals
	}
	return r
}

// programName is [shellparse.Command.Name] for any path, even $HOME/bin/cymbal-hook.
func programName(path string) string {
	return strings.TrimSuffix(path[strings.LastIndexAny(path, `/\`)+1:], ".exe")
}

// isGlue reports whether a command is one that our lines have around the hook.
func isGlue(c *shellparse.Command) bool {
	name := c.Args[0].Text // Not c.Name, for which ./true is true.
	testsProgram := name == "test" && len(c.Args) == 3 && c.Args[1].Text == "-x"
	return name == "true" || name == "exit" || name == "set" || testsProgram
}

// posixSpelling turns the start of one of our PowerShell lines into a call that sh's
// parser reads. It returns any other line as it is.
func posixSpelling(line string) string {
	requote := strings.NewReplacer("''", `'\''`, "‘‘", "‘", "’’", "’", "‚‚", "‚", "‛‛", "‛").Replace
	if rest, ok := strings.CutPrefix(line, "& '"); ok {
		return "'" + requote(rest)
	}
	if rest, ok := strings.CutPrefix(line, "foreach ($hook in '"); ok {
		program, rest, _ := strings.Cut(rest, ", '"+Name+"') {try {& $hook")
		if args, ok := strings.CutSuffix(rest, "; break} catch {}}; exit 0"); ok {
			return "'" + requote(program) + args + " || " + Name + args
		}
	}
	if rest, ok := strings.CutPrefix(line, "try {"); ok {
		return strings.TrimSuffix(rest, "} catch {}; exit 0")
	}
	return line
}

// AsWritten returns the parts of a line that is, to the letter, one that some release
// writes for the event. Any other line has the user's edits.
func AsWritten(line, binary string, e Event) (Line, bool) {
	program := Read(line, binary, true).Program
	// A script that has our name is a version manager's shim. Any other is the user's wrapper.
	isWrapper := programName(program) != Name && program != binary && strings.HasPrefix(disk.PeekSmall(program), "#!")
	for sh := range shells {
		if l := (Line{sh, program, e.Args()}); program != "" && !isWrapper && l.String() == line {
			return l, true
		}
	}
	return Line{}, false
}
