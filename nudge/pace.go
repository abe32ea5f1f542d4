package nudge

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// A Pace decides when one conversation gets a note. It speaks when the agent has drifted
// from cymbal, and doesn't nag:
//
//   - An agent that has run cymbal within its last five searches and reads gets silence.
//     For a while longer, so does its grep for a name that it asked cymbal about.
//   - Otherwise a search for a symbol or a long read gets a note. Each ignored note doubles
//     the number of such calls that are let pass before the next, up to 32. So no 100 of
//     them get more than 7.
//   - No suggestion is given twice.
//
// The zero value is a new conversation; assign it again after a compaction. A Pace
// holds only counts and hashes, is bounded in size, and can be stored as JSON. It is
// not safe for concurrent use.
type Pace struct{ state paceState }

// MarshalJSON implements [json.Marshaler]. Later releases read what it writes.
func (p Pace) MarshalJSON() ([]byte, error) { return json.Marshal(p.state) }

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Pace) UnmarshalJSON(data []byte) error {
	*p = Pace{}
	return json.Unmarshal(data, &p.state)
}

// String describes the back-off for a person.
func (p Pace) String() string {
	if p.state.Grace > 0 {
		return fmt.Sprintf("cymbal was run lately, so the next %d searches and reads get silence", p.state.Grace)
	}
	return fmt.Sprintf("nudges ignored: %d, calls let pass since: %d", p.state.Ignored, p.state.Passed)
}

type paceState struct {
	// Given has a hash of each of the latest suggestions.
	Given []uint32 `json:"given,omitempty"`
	// Ignored counts the nudges since cymbal was run, and Passed the calls let pass since
	// the last nudge.
	Ignored int `json:"ignored,omitempty"`
	Passed  int `json:"passed,omitempty"`
	// Asked has a hash of each name that cymbal was lately asked about, and Since
	// counts the searches since then.
	Asked []uint32 `json:"asked,omitempty"`
	Since int      `json:"since,omitempty"`
	// Grace is how many more searches and reads the agent counts as using cymbal.
	Grace int `json:"grace,omitempty"`
}

const (
	maxGiven = 512
	maxAsked = 32

	// These count calls that search or read.
	grace          = 5
	fallbackWindow = 10
	maxDoublings   = 5 // a limit, because a host may compact the history and not say so
	maxBriefGap    = 2 // after a longer gap the last note may be forgotten, so the next is whole
)

// Next takes the report on the agent's next call, and returns either the nudge to give,
// with an empty reason, or the reason for silence. Give it every call, so that it sees
// the agent run cymbal. The index may be nil.
//
// It is [Pace.Propose], [Proposal.Check] and [Pace.Commit] in one. Call those where the
// Pace is under a lock, so as not to hold that while the index answers.
func (p *Pace) Next(ctx context.Context, r Report, index Index) (Suggestion, Reason) {
	proposal, reason := p.Propose(r)
	if reason == "" {
		proposal, reason = proposal.Check(ctx, index)
	}
	if reason != "" {
		return Suggestion{}, reason
	}
	return p.Commit(proposal)
}

// Propose records a call, and returns what in it is due a note, or the reason that nothing is.
func (p *Pace) Propose(r Report) (Proposal, Reason) {
	state := &p.state
	usingCymbal := state.observe(r)
	news, reason := state.news(r)
	switch {
	case len(news) == 0:
		return Proposal{}, reason
	case usingCymbal:
		return Proposal{}, UsingCymbal
	case state.isDue():
		return Proposal{findings: news, given: state.Given}, ""
	case news[0].Reason == Doubtful: // it may be no search for a symbol, so it isn't counted
		return Proposal{}, Doubtful
	}
	state.Passed++
	return Proposal{}, BackingOff
}

// Commit records the note of a checked proposal and returns it, unless a parallel call
// has run cymbal or had a note since [Pace.Propose].
func (p *Pace) Commit(proposal Proposal) (Suggestion, Reason) {
	state, s := &p.state, proposal.chosen
	switch {
	case s.Verb == "":
		return Suggestion{}, Unconfirmed
	case state.Grace > 0:
		return Suggestion{}, UsingCymbal
	case slices.Contains(state.Given, s.key()):
		return Suggestion{}, Repeated
	case !state.isDue():
		return Suggestion{}, BackingOff
	}
	s.Brief = state.Ignored > 0 && state.Passed <= maxBriefGap
	state.Given = keepLast(keepLast(state.Given, proposal.source, maxGiven), s.key(), maxGiven)
	state.Ignored, state.Passed = state.Ignored+1, 0
	return s, ""
}

// observe notes a run of cymbal, or counts a call that goes without. It reports whether
// the agent still counts as using cymbal.
func (p *paceState) observe(r Report) bool {
	if r.RunsCymbal {
		p.Ignored, p.Passed, p.Since, p.Grace = 0, 0, 0, grace
		for _, name := range r.asked {
			p.Asked = keepLast(p.Asked, hash(name), maxAsked)
		}
		return true
	}
	if _, earned := r.Suggestion(); earned && len(p.Asked) > 0 {
		if p.Since++; p.Since > fallbackWindow {
			p.Asked, p.Since = nil, 0
		}
	}
	usingCymbal := p.Grace > 0
	if usingCymbal && r.Navigates() {
		p.Grace--
	}
	return usingCymbal
}

func (p *paceState) isDue() bool {
	return p.Ignored <= 0 || p.Passed >= 1<<min(p.Ignored-1, maxDoublings)
}

// news returns the findings whose suggestions would be new to the agent, or the reason
// that there are none. Reads come first, since they cost the agent most and need no
// index, and doubtful names last.
func (p *paceState) news(r Report) (news []Finding, reason Reason) {
	reason = r.Reason()
	wasAsked := func(name string) bool { return slices.Contains(p.Asked, hash(name)) }
	for _, verdict := range [...]Reason{"", Doubtful} {
		for _, f := range slices.Concat(r.Reads, r.Findings) {
			switch s := f.Suggestion; {
			case f.Reason != verdict || s.Verb == "":
			case slices.ContainsFunc(s.subjects(), wasAsked):
				reason = Fallback
			case slices.Contains(p.Given, s.key()):
				reason = Repeated
			default:
				news = append(news, f)
			}
		}
	}
	return news, reason
}

// subjects are what a suggestion asks about.
func (s Suggestion) subjects() []string {
	if s.Verb == VerbOutline {
		return []string{paths.Base(s.File)}
	}
	return s.Names
}

func (s Suggestion) key() uint32 {
	return hash(string(s.Verb) + " " + s.File + " " + strings.Join(slices.Sorted(slices.Values(s.Names)), " "))
}

// hash ignores case, as cymbal does.
func hash(text string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(strings.ToLower(text)))
	return h.Sum32()
}

// keepLast adds to a set that forgets its oldest members. It copies, so that copies
// of a Pace stay apart.
func keepLast(set []uint32, member uint32, limit int) []uint32 {
	if slices.Contains(set, member) {
		return set
	}
	return append(slices.Clip(set[max(0, len(set)+1-limit):]), member)
}
