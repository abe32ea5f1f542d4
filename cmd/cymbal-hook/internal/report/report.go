// Package report adds up agents' transcripts: what kinds of tool output filled their
// context, and what came of the hook's notes.
//
// A report holds counts and the paths of source files, and never a prompt, a command
// or a tool's output. It measures what happened, and can't tell what was saved.
package report

import (
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

// A Report is the figures. Sizes are bytes of UTF-8 text.
type Report struct {
	Since      time.Time `json:"since,omitzero"`
	Until      time.Time `json:"until,omitzero"`
	Repository string    `json:"repository,omitempty"`

	Figures
	// SharedBytes is the output of lines with several commands, whose parts are a guess.
	SharedBytes int64 `json:"shared_bytes"`
	// OverBudget are the calls that returned more than the primer asks for, and LongReads
	// those that read enough source to earn a note.
	OverBudget Amount `json:"over_budget"`
	LongReads  Amount `json:"long_reads"`

	Hosts map[string]*Host `json:"hosts"`
	Files []*File          `json:"files"` // the source files that were read most, by bytes
	Weeks []Week           `json:"weeks"` // those with tool output, the oldest first

	Primers Amount  `json:"primers"`
	Notes   Notes   `json:"notes"`
	Queries Queries `json:"queries"`

	Transcripts int     `json:"transcripts"`
	Skipped     Skipped `json:"skipped"`
}

// Figures are those of the whole period, or of a week.
type Figures struct {
	Group         // all the sessions that have tool output
	Tokens Tokens `json:"tokens"`
	// A session is in neither of these if its transcript can't tell.
	WithPrimer    Group `json:"with_primer"`
	WithoutPrimer Group `json:"without_primer"`
}

// Tokens are the hosts' own counts for the responses in the period.
type Tokens struct {
	transcripts.Tokens
	// MedianTotal and MedianPeak are of the sessions that have counts. A peak is the largest request.
	MedianTotal int64 `json:"median_session_total"`
	MedianPeak  int64 `json:"median_peak_context"`
	// Uncounted are the other sessions, and Estimated is the tokens of their tool output.
	Uncounted int   `json:"uncounted_sessions"`
	Estimated int64 `json:"uncounted_estimate"`
}

// A Week runs from a Monday, in local time. A session is in each week in which it made calls.
type Week struct {
	Start time.Time `json:"start"`
	Figures
}

// An Amount is how many of something there were, and their size in all.
type Amount struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
}

func (a *Amount) add(b Amount) { a.Count, a.Bytes = a.Count+b.Count, a.Bytes+b.Bytes }

// A Group is the tool output of some sessions. A subagent is part of its session.
type Group struct {
	Sessions int   `json:"sessions"`
	Calls    int   `json:"calls"`
	Bytes    int64 `json:"bytes"`
	// MedianBytes is the output of the middle session.
	MedianBytes int64 `json:"median_session_bytes"`
	// EstimatedTokens is Bytes at the ratios that docs/report.md gives.
	EstimatedTokens int64 `json:"estimated_tokens"`
	Kinds           Kinds `json:"kinds"`
}

func (g *Group) add(more Group) {
	g.Calls += more.Calls
	g.Bytes += more.Bytes
	for i, amount := range more.Kinds.all() {
		g.Kinds.all()[i].add(*amount)
	}
}

// Kinds splits tool output. It counts commands, of which a call may have several.
type Kinds struct {
	WholeReads  Amount `json:"whole_reads"`
	RangedReads Amount `json:"ranged_reads"`
	Searches    Amount `json:"searches"`
	Cymbal      Amount `json:"cymbal"`
	Other       Amount `json:"other"`
}

// A kind is an index into what [Kinds.all] returns.
type kind uint8

const (
	wholeRead kind = iota
	rangedRead
	search
	query
	other
)

func (k *Kinds) all() [5]*Amount {
	return [...]*Amount{&k.WholeReads, &k.RangedReads, &k.Searches, &k.Cymbal, &k.Other}
}

// A Host is one agent's part of the figures.
type Host struct {
	Sessions int     `json:"sessions"`
	Bytes    int64   `json:"bytes"`
	Queries  Queries `json:"queries"`
}

// A File is a source file that was read.
type File struct {
	Path string `json:"path"`
	// Name is the path from the folder that holds the repository.
	Name       string `json:"name"`
	Reads      int    `json:"reads"`
	WholeReads int    `json:"whole_reads"`
	Bytes      int64  `json:"bytes"`
}

func (f *File) add(read portion) {
	f.Reads += read.Count
	f.Bytes += read.Bytes
	if read.kind == wholeRead {
		f.WholeReads += read.Count
	}
}

// Notes are the hook's notes, by the best query that followed each. The rest had none.
type Notes struct {
	Amount
	Worked int `json:"followed_worked"`
	Denied int `json:"followed_denied"`
	Failed int `json:"followed_failed"`
}

func (n *Notes) count(one *note) {
	n.add(Amount{Count: 1, Bytes: one.size})
	switch q := one.queries; {
	case q.Worked > 0:
		n.Worked++
	case q.Denied > 0:
		n.Denied++
	case q.NotFound+q.Failed > 0:
		n.Failed++
	}
}

// Queries are the runs of cymbal, by how they ended.
type Queries struct {
	Worked   int `json:"worked"`
	Denied   int `json:"denied"`
	NotFound int `json:"not_installed"` // the agent's shell has no cymbal
	Failed   int `json:"failed"`
}

func (q *Queries) add(status transcripts.Status) {
	switch status {
	case transcripts.Succeeded:
		q.Worked++
	case transcripts.Denied:
		q.Denied++
	case transcripts.NotFound:
		q.NotFound++
	case transcripts.Failed:
		q.Failed++
	}
}

// Skipped is what the figures leave out.
type Skipped struct {
	transcripts.Skipped
	// Copies are the results that were met again, and counted once.
	Copies int `json:"repeated_results"`
	// Errors has a message for each file or folder that couldn't be read.
	Errors []string `json:"errors"`
}
