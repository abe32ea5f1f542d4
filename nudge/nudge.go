// Package nudge recognises a coding agent's search for a code symbol, and
// suggests the cymbal command that answers it.
//
// A search earns a suggestion if it reads files here and now, the agent reads its
// result, it looks in the project's source, and its pattern names symbols. A wrong
// suggestion costs more than a missed one, so anything doubtful gets a [Reason]
// instead.
//
// The package never touches the disk, the clock or the environment, and never runs
// the agent's pattern. Its functions are safe for concurrent use.
package nudge

import (
	"errors"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Command returns the suggestion that a shell line earns, if any. It doesn't know
// the working directory, so it takes absolute paths to be outside the project.
func Command(line string) (Suggestion, bool) {
	return Analyze(Call{Line: line}).Suggestion()
}

// A Call is one use of a tool by an agent. Set one of Line, Argv, Search and Read.
type Call struct {
	// Dir is the agent's working directory, as an absolute path. Only searches at
	// or below it earn a suggestion.
	Dir string
	// Workdir is where this one call runs, if not in Dir. It may be relative to Dir.
	Workdir string

	Line   string   // a shell line
	Argv   []string // a command that is already split into words
	Search *Search  // a call of the host's own grep or glob tool
	Read   *Read    // a call of the host's own read tool

	// Dialect is the language of Line, and of the shell that a suggestion is quoted for.
	Dialect shellparse.Dialect
}

// A Report is what [Analyze] found.
type Report struct {
	// Findings has an entry for each search, in order.
	Findings []Finding
	// RunsCymbal is set if the agent runs cymbal itself.
	RunsCymbal bool
	// Err says why a line couldn't be read: a syntax error, or a limit.
	Err error

	asked []string // the operands of cymbal's commands
}

// A Finding is one search and the verdict on it.
type Finding struct {
	Search Search
	// Reason says why the search gets silence, and is empty if it earns Suggestion.
	// With Doubtful, Suggestion is what an [Index] could confirm.
	Reason     Reason
	Suggestion Suggestion

	project project
}

// Analyze judges every search in the calls. Give it several calls when the agent
// made them in one step.
func Analyze(calls ...Call) Report {
	var report Report
	for i, call := range calls {
		a := analysis{report: &report, project: newProject(call), call: i}
		if call.Search != nil {
			a.add(*call.Search, "")
			continue
		}
		commands, err := parse(call)
		if err != nil {
			report.Err = err
		}
		for _, command := range commands {
			a.command(command)
		}
	}
	return report
}

func parse(call Call) ([]*shellparse.Command, error) {
	if len(call.Argv) > 0 {
		return shellparse.ParseArgs(call.Argv)
	}
	return shellparse.Parse(call.Line)
}

// Suggestion returns the first suggestion among the findings.
func (r Report) Suggestion() (Suggestion, bool) {
	for i := range r.Findings {
		if r.Findings[i].Reason == "" {
			return r.Findings[i].Suggestion, true
		}
	}
	return Suggestion{}, false
}

// Reason says why there is no suggestion, and is empty if there is one. Of several
// searches it speaks for the first.
func (r Report) Reason() Reason {
	switch _, ok := r.Suggestion(); {
	case ok:
		return ""
	case len(r.Findings) > 0:
		return r.Findings[0].Reason
	case errors.Is(r.Err, shellparse.ErrLimit):
		return TooLarge
	case r.Err != nil:
		return BadSyntax
	}
	return NoSearch
}
