package nudge

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A Report is what [Analyze] found.
type Report struct {
	// Findings has an entry for each search, and Reads one for each range of a file that
	// is printed. Both are in order, and together they have at most 64.
	Findings, Reads []Finding
	// RunsCymbal is set if the agent asks cymbal about the code. Chores such as cymbal
	// index don't count.
	RunsCymbal bool
	// MayEdit is set if a command may change files, so that what is known of them now may
	// be untrue by the time that the agent reads a note.
	MayEdit bool
	// Err says why a line couldn't be read: a syntax error, or a limit.
	Err error

	asked []string // the operands of cymbal's commands
}

// A Finding is one search or one read, and the verdict on it.
type Finding struct {
	Search Search // in [Report.Findings]
	Read   Read   // in [Report.Reads]

	// Reason says why it gets silence. For a search, an empty Reason means that it earns
	// Suggestion, and with Doubtful, Suggestion is what an [Index] could confirm. For a
	// read, it means that the agent sees source of the project; there is a Suggestion only
	// if a [Disk] showed the read to be long.
	Reason     Reason
	Suggestion Suggestion
	// Repository is the root of the repository that it looks in, if a [Disk] knew one.
	Repository string

	call    int // its index among the calls
	project project
	scope   scope    // of a read, its one path
	targets []target // what the pattern says of each of the Suggestion's names
}

// Suggestion returns the first suggestion for a search, or else for a read.
func (r Report) Suggestion() (Suggestion, bool) {
	for f := range r.all() {
		if f.Reason == "" && f.Suggestion.Verb != "" {
			return f.Suggestion, true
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
	case len(r.Reads) > 0:
		return cmp.Or(r.Reads[0].Reason, UnknownLength)
	case errors.Is(r.Err, shellparse.ErrLimit):
		return TooLarge
	case r.Err != nil:
		return BadSyntax
	}
	return NoSearch
}

// Navigates reports whether the agent searches for a symbol or reads source, however
// briefly, without cymbal.
func (r Report) Navigates() bool {
	for f := range r.all() {
		if f.Reason == "" || f.Reason == Short {
			return true
		}
	}
	return false
}

// Repositories returns where the findings that could get a note look, each place once.
// An empty string stands for no repository. Without such a finding it returns nil.
func (r Report) Repositories() (roots []string) {
	for f := range r.all() {
		if f.Suggestion.Verb != "" && !slices.Contains(roots, f.Repository) {
			roots = append(roots, f.Repository)
		}
	}
	return roots
}

// Silence returns the report with no suggestion left for one of its [Report.Repositories].
func (r Report) Silence(repository string, reason Reason) Report {
	r = r.clone()
	for f := range r.all() {
		if f.Suggestion.Verb != "" && f.Repository == repository {
			f.silence(reason)
		}
	}
	return r
}

func (f *Finding) silence(reason Reason) { f.Reason, f.Suggestion = reason, Suggestion{} }

// clone returns a report whose findings can be changed without changing those of r.
func (r Report) clone() Report {
	r.Findings, r.Reads = slices.Clone(r.Findings), slices.Clone(r.Reads)
	return r
}

// all yields the searches and then the reads.
func (r Report) all() iter.Seq[*Finding] {
	return func(yield func(*Finding) bool) {
		for _, list := range [...][]Finding{r.Findings, r.Reads} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}
