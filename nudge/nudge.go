// Package nudge recognises a coding agent's search for a code symbol, or its long read of
// source, and words the note that asks it to read less.
//
// [Command] and [Analyze] judge one call on its own. A [Pace] follows a conversation: it
// decides when a note is due, and checks it against cymbal's index. For all that the
// installed hook does, see package integrations/live.
//
// A search earns a suggestion if it reads files here and now, the agent reads its
// result, it looks in the project's source, and its pattern names symbols. A wrong
// suggestion costs more than a missed one, so anything doubtful gets a [Reason]
// instead.
//
// The package never touches the disk, the clock or the environment, and never runs
// the agent's pattern. What it needs of the machine it asks of the [Disk] and the [Index]
// that it is given. Its functions are safe for concurrent use.
package nudge

import (
	"fmt"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Command returns the suggestion that a shell line earns, if any. It doesn't know
// the working directory, so it takes absolute paths to be outside the project.
func Command(line string) (Suggestion, bool) {
	return Analyze(Call{Line: line}).Suggestion()
}

// A Call is one use of a tool by an agent. Set one of Line, Argv, Search and Read.
type Call struct {
	// Dir is the agent's working directory, as an absolute path. Without a [Disk], only
	// searches at or below it earn a suggestion. With one, a relative path gets [RelativeDir].
	Dir string
	// Workdir is where this one call runs, if not in Dir. It may be relative to Dir.
	Workdir string

	Line   string   // a shell line
	Argv   []string // a command that is already split into words
	Search *Search  // a call of the host's own grep or glob tool
	Read   *Read    // a call of the host's own read tool

	// Dialect is the language of Line, and of the shell that a suggestion is quoted for.
	Dialect shellparse.Dialect
	// Aliases teach the analysis more programs.
	Aliases Aliases
}

// Aliases say which known program each of your own is read like. With {"csearch": "rg"},
// csearch takes the flags and the patterns of rg. With {"with-env": "env"}, with-env is a
// wrapper, which runs the command that follows it; one that takes an operand first is read
// like timeout. A known program goes by its command's name, such as grep, find, cat or sed,
// and any other name gets silence.
type Aliases map[string]string

// Analyze judges every search and read in the calls. Give it several calls when the
// agent made them in one step. It takes the working directory for the project's root.
func Analyze(calls ...Call) Report { return AnalyzeOn(nil, calls...) }

// AnalyzeOn is [Analyze] with a disk to ask. The project is then the repository that has
// the path that is searched or read, wherever the agent stands, and a long read earns
// a suggestion.
func AnalyzeOn(disk Disk, calls ...Call) Report {
	a := analysis{disk: disk}
	for i, call := range calls {
		a.project, a.call = newProject(call), i
		switch {
		case call.Search != nil:
			a.add(*call.Search, "")
		case call.Read != nil:
			a.addRead(*call.Read, "")
		default:
			a.readCommands(call)
		}
	}
	a.judgeLengths()
	return a.report
}

// An analysis builds a report, one call at a time.
type analysis struct {
	report  Report
	project project // of the current call
	call    int     // its index

	disk         Disk // or nil
	repositories map[string]string
	paths        int // how many have been looked at
	bytesRead    int
	stageBytes   int // how much of the pipelines has been looked at
}

// These limits bound the work on one report, far above what agents write.
const (
	maxFindings = 64
	maxPaths    = 2048    // and globs, counted before and after braces are expanded
	maxPath     = 1 << 10 // bytes
	maxDepth    = 64      // of the folders in a path, each of which the disk may be asked about
)

var errTooMany = fmt.Errorf("%w: more than %d searches and reads", shellparse.ErrLimit, maxFindings)

// isFull reports whether the report can take no more findings, and if so says that in it.
func (a *analysis) isFull() bool {
	full := len(a.report.Searches)+len(a.report.Reads) >= maxFindings
	if full {
		a.report.Err = errTooMany
	}
	return full
}

// addQuery records a cymbal query that runs in dir. An operand is kept as a file and as a
// name, so store/db.go:Store.Open stands for Open too.
func (a *analysis) addQuery(dir string, operands []string) {
	r, p := &a.report, a.project
	r.RunsCymbal = true
	for _, operand := range operands {
		if len(r.asked) < maxAsked && len(dir)+len(operand) <= maxPath {
			r.asked = append(r.asked, p.resolve(p.resolve(p.workdir, dir), operand), operand[strings.LastIndexAny(operand, ".:")+1:])
		}
	}
}
