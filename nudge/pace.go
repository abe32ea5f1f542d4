package nudge

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
)

// A Pace keeps one conversation from being nagged:
//
//   - No suggestion is given twice.
//   - The first search gets a nudge. Each ignored nudge doubles the number of searches
//     let pass before the next, so 100 searches get at most 7.
//   - When the agent runs cymbal that back-off ends, and its next few greps for the
//     names it asked about are its fallback.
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
	return fmt.Sprintf("nudges ignored: %d, searches let pass since: %d", p.state.Ignored, p.state.Passed)
}

type paceState struct {
	// Given has a hash of each of the latest suggestions.
	Given []uint32 `json:"given,omitempty"`
	// Ignored counts the nudges since cymbal was run, and Passed the searches since
	// the last nudge.
	Ignored int `json:"ignored,omitempty"`
	Passed  int `json:"passed,omitempty"`
	// Asked has a hash of each name that cymbal was lately asked about, and Since
	// counts the searches since then.
	Asked []uint32 `json:"asked,omitempty"`
	Since int      `json:"since,omitempty"`
}

const (
	maxGiven       = 512
	maxAsked       = 32
	fallbackWindow = 10 // searches
)

// Next takes the report on the agent's next call, and returns either the nudge to give,
// with an empty reason, or the reason for silence. Give it every call, so that it sees
// the agent run cymbal.
//
// If index isn't nil, it is asked once about a nudge that is due. Names that it doesn't
// know are dropped, its answers are added, and an exact hit settles a [Doubtful] name.
// If it fails, the nudge is given as it is.
func (p *Pace) Next(ctx context.Context, r Report, index Index) (Suggestion, Reason) {
	return p.state.next(ctx, r, index)
}

func (p *paceState) next(ctx context.Context, r Report, index Index) (Suggestion, Reason) {
	if r.RunsCymbal {
		p.Ignored, p.Passed, p.Since = 0, 0, 0
		for _, name := range r.asked {
			p.Asked = keepLast(p.Asked, hash(name), maxAsked)
		}
	}
	f, reason := p.choose(r)
	if reason != "" {
		return Suggestion{}, reason
	}
	if p.Ignored > 0 && p.Passed < 1<<min(p.Ignored-1, 30) {
		if f.Reason == Doubtful {
			return Suggestion{}, Doubtful
		}
		p.Passed++
		return Suggestion{}, BackingOff
	}
	s, reason := f.check(ctx, index)
	if reason == "" && slices.Contains(p.Given, s.key()) {
		reason = Repeated
	}
	if reason != "" {
		return Suggestion{}, reason
	}
	p.Given = keepLast(keepLast(p.Given, f.Suggestion.key(), maxGiven), s.key(), maxGiven)
	p.Ignored, p.Passed = p.Ignored+1, 0
	return s, ""
}

// choose returns the first finding that is news to the agent, or else a doubtful one.
func (p *paceState) choose(r Report) (Finding, Reason) {
	reason := r.Reason()
	if _, earned := r.Suggestion(); earned && len(p.Asked) > 0 {
		if p.Since++; p.Since > fallbackWindow {
			p.Asked, p.Since = nil, 0
		}
	}
	for _, verdict := range [...]Reason{"", Doubtful} {
		for _, f := range r.Findings {
			switch s := f.Suggestion; {
			case f.Reason != verdict:
			case slices.ContainsFunc(s.subjects(), func(name string) bool { return slices.Contains(p.Asked, hash(name)) }):
				reason = Fallback
			case slices.Contains(p.Given, s.key()):
				reason = Repeated
			default:
				return f, ""
			}
		}
	}
	return Finding{}, reason
}

// subjects are what a suggestion asks about.
func (s Suggestion) subjects() []string {
	if s.Verb == VerbOutline {
		return []string{lastElement(s.File)}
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
