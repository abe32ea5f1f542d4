package hookline

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// Install upgrades only what is still as some release wrote it, so this file knows the
// lines and the matchers of earlier releases. The archives in testdata/releases fail a
// test if one is missing.

// IsRetired reports whether only the first release wrote this form. Its lines don't fall
// back to PATH, and in sh a here-document that Cursor appends goes to true.
func (sh Shell) IsRetired() bool { return sh == FirstPosix || sh == FirstPowerShell }

func (l Line) retired() string {
	if l.Shell == FirstPosix {
		return posixQuoted(l.Program) + " " + l.Args + " 2>/dev/null || true"
	}
	return "& " + singleQuoted(l.Program) + " " + l.Args + " 2>$null; exit 0"
}

// isRetiredLine reports whether a line is, to the letter, what the first release wrote for
// a call. That is the only sign of ours on a line that runs a renamed binary.
func isRetiredLine(line string, call Reading) bool {
	return slices.ContainsFunc(protocol.Hosts, func(h protocol.Host) bool {
		args := call.Verb.args(h.Format)
		return line == Line{FirstPosix, call.Program, args}.String() || line == Line{FirstPowerShell, call.Program, args}.String()
	})
}

// firstMatchers are those that the first release gave each host's tool event.
var firstMatchers = map[string]string{
	"claude-code": "Bash|Grep|Glob",
	"codex":       "Bash",
	"copilot":     "bash|grep|rg|glob",
	"cursor":      "^(Shell|Grep)$",
	"gemini":      "^(run_shell_command|grep_search|glob)$",
}

// HasRetired reports whether a matcher is one that only an earlier release gave the event.
func (e Event) HasRetired(matcher string) bool {
	return e.When == protocol.ToolUse && matcher != "" && matcher == firstMatchers[e.Host.Name] && matcher != e.Matcher()
}
