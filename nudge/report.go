package nudge

import (
	"encoding/json"
	"errors"
	"iter"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A Report is what [Analyze] found. Its JSON is for logs and other programs: later
// releases add keys to it, and change none. It has less than a [Pace] and [Ignore.Apply]
// need, so give them the report itself.
type Report struct {
	// Searches has an entry for each search, and Reads one for each range of a file that is
	// printed. Both are in order, and together they have at most 64.
	Searches []SearchFinding `json:"searches,omitempty"`
	Reads    []ReadFinding   `json:"reads,omitempty"`
	// RunsCymbal is set if the agent asks cymbal about the code. Chores such as cymbal
	// index don't count.
	RunsCymbal bool `json:"runs_cymbal,omitempty"`
	// MayEdit is set if a command may change files, so that what is known of them now may
	// be untrue by the time that the agent reads a note.
	MayEdit bool `json:"may_edit,omitempty"`
	// Err says why a line couldn't be read: a syntax error, or a limit. In JSON it is the
	// string "error".
	Err error `json:"-"`

	asked []string // the names and the files in cymbal's queries
}

// A SearchFinding is one search, and the verdict on it.
type SearchFinding struct {
	Search Search `json:"search"`
	Verdict
}

// A ReadFinding is one read, and the verdict on it.
type ReadFinding struct {
	Read Read `json:"read"`
	// File is the absolute path of what is read, if that is known.
	File string `json:"file,omitempty"`
	// Bytes is how much the read prints, if a [Disk] has shown that.
	Bytes int `json:"bytes,omitempty"`
	Verdict

	first, last int // the lines that it prints
}

// A Verdict is what a search or a read earns: a Suggestion, or a Reason for silence. Only
// with [Doubtful] are both set, and the Suggestion is then what an [Index] could confirm.
type Verdict struct {
	Suggestion Suggestion `json:"suggestion,omitzero"`
	Reason     Reason     `json:"reason,omitempty"`
	// InSource is set if the agent looks at the project's source, whatever the pattern or
	// the length.
	InSource bool `json:"in_source,omitempty"`
	// Repository is the root of the repository that it looks in, if a [Disk] knew one.
	Repository string `json:"repository,omitempty"`

	tool    string
	call    int // its index among the calls
	project project
	scope   scope    // of a read, its one path
	targets []target // what the pattern says of each of the Suggestion's names
	lines   int      // of the one file that it looks at, if the disk has that
	ignored []string // the patterns of paths that no note may point into
}

// Verdicts yields the verdicts on the searches and then on the reads. A caller may replace
// one, as with [Ignore.Apply], before it gives the report to a [Pace].
func (r Report) Verdicts() iter.Seq[*Verdict] {
	return func(yield func(*Verdict) bool) {
		for i := range r.Searches {
			if !yield(&r.Searches[i].Verdict) {
				return
			}
		}
		for i := range r.Reads {
			if !yield(&r.Reads[i].Verdict) {
				return
			}
		}
	}
}

// Suggestion returns the first suggestion for a search, or else for a read.
func (r Report) Suggestion() (Suggestion, bool) {
	for v := range r.Verdicts() {
		if v.Reason == "" {
			return v.Suggestion, true
		}
	}
	return Suggestion{}, false
}

// Reason says why there is no suggestion, and is empty if there is one. Of several
// findings it speaks for the first.
func (r Report) Reason() Reason {
	switch _, ok := r.Suggestion(); {
	case ok:
		return ""
	case len(r.Searches) > 0:
		return r.Searches[0].Reason
	case len(r.Reads) > 0:
		return r.Reads[0].Reason
	case errors.Is(r.Err, shellparse.ErrLimit):
		return TooLarge
	case r.Err != nil:
		return BadSyntax
	}
	return NoSearch
}

// MarshalJSON implements [json.Marshaler].
func (r Report) MarshalJSON() ([]byte, error) {
	type fields Report
	message := ""
	if r.Err != nil {
		message = r.Err.Error()
	}
	return json.Marshal(struct {
		fields
		Error string `json:"error,omitempty"`
	}{fields(r), message})
}
