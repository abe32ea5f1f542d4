package integrations

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// An owner is whose hook a command line or a script is.
type owner uint8

const (
	theUsers owner = iota
	ours
	cymbals // the hook inside cymbal, which ours replaces
)

// A reading is what a command line from a file does.
type reading struct {
	owner   owner
	program string
	verb    verb
	// mixed is set if the line runs a command of the user's too. We never change or
	// remove such a line.
	mixed bool
}

// recognise reads a line. With marked set, the entry has our marker, which vouches for
// a program of any name.
func (m machine) recognise(line string, marked bool) (r reading) {
	commands, _ := shellparse.Parse(posixSpelling(line)) // A line that doesn't parse has no commands.
	commands = withoutPresenceTests(commands)
	mixed := false
	for i, c := range commands {
		call := readCall(c)
		if call.verb != "" && call.owner == theUsers { // Our binary may have been renamed.
			hasFallback := i+1 < len(commands) && commands[i+1].Name() == bareName
			if marked || hasFallback || filepath.FromSlash(call.program) == m.program || isFirstReleases(line, call) {
				call.owner = ours
			}
		}
		switch {
		case call.owner == theUsers:
			mixed = mixed || !isGlue(c)
		case r.owner == theUsers:
			r = call
		case r.owner != call.owner:
			mixed = true
		}
	}
	r.mixed = mixed && r.owner != theUsers
	return r
}

// isFirstReleases reports whether a line is, to the letter, what the first release wrote
// for a call. Only in Claude Code's settings did it add a marker.
func isFirstReleases(line string, call reading) bool {
	return slices.ContainsFunc(protocol.Hosts, func(h protocol.Host) bool {
		args := call.verb.args(h.Format)
		return line == command{firstPosix, call.program, args}.String() || line == command{firstPowerShell, call.program, args}.String()
	})
}

// withoutPresenceTests leaves out each test -x of the program that has just been run,
// which is how our lines decide to fall back.
func withoutPresenceTests(commands []*shellparse.Command) (rest []*shellparse.Command) {
	for i, c := range commands {
		isTest := len(c.Args) == 3 && c.Args[0].Text == "test" && c.Args[1].Text == "-x"
		if !isTest || i == 0 || c.Args[2].Text != commands[i-1].Args[0].Text {
			rest = append(rest, c)
		}
	}
	return rest
}

// readCall reads one command. It finds no verb unless the output goes to the host.
func readCall(c *shellparse.Command) reading {
	r, args := reading{program: c.Args[0].Text}, c.Args[1:]
	behindHook := len(args) > 0 && args[0].Text == "hook"
	if behindHook {
		args = args[1:]
	}
	if len(args) == 0 || c.Stdout == shellparse.File {
		return r
	}
	if v := verb(args[0].Text); v != nudgeVerb && v != remindVerb {
		return r
	}
	r.verb = verb(args[0].Text)
	switch name := programName(r.program); {
	case name == bareName:
		r.owner = ours
	case name == "cymbal" && behindHook:
		r.owner = cymbals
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
	return name == "true" || name == "exit" || name == "set"
}

// posixSpelling turns the start of one of our PowerShell lines into a call that sh's
// parser reads. It returns any other line as it is.
func posixSpelling(line string) string {
	requote := strings.NewReplacer("''", `'\''`, "‘‘", "‘", "’’", "’", "‚‚", "‚", "‛‛", "‛").Replace
	if rest, ok := strings.CutPrefix(line, "& '"); ok {
		return "'" + requote(rest)
	}
	if rest, ok := strings.CutPrefix(line, "foreach ($hook in '"); ok {
		program, rest, _ := strings.Cut(rest, ", '"+bareName+"') {try {& $hook")
		if args, ok := strings.CutSuffix(rest, "; break} catch {}}; exit 0"); ok {
			return "'" + requote(program) + args + " || " + bareName + args
		}
	}
	if rest, ok := strings.CutPrefix(line, "try {"); ok {
		return strings.TrimSuffix(rest, "} catch {}; exit 0")
	}
	return line
}

// asWritten returns the command that a line spells, if the line is, to the letter, one
// that some release writes for the event. Any other line has the user's edits.
func (m machine) asWritten(line string, e event) (command, bool) {
	program := m.recognise(line, true).program
	if m.isWrapper(program) {
		return command{}, false
	}
	for sh := range shells {
		if c := (command{sh, program, e.args()}); program != "" && c.String() == line {
			return c, true
		}
	}
	return command{}, false
}

// isWrapper reports whether a program is a script that the user has put in the place of
// our binary. One that has our name is taken for a version manager's shim.
func (m machine) isWrapper(program string) bool {
	return programName(program) != bareName && program != m.program && strings.HasPrefix(edit.PeekSmall(program), "#!")
}
