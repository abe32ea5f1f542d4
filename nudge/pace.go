package nudge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A Pace decides when one conversation gets a note. It speaks early, and doesn't nag:
//
//   - An agent that has had no primer gets a note at its first search or read of source.
//   - So does a call that reads over 8 KB of source, or that pages on through a file.
//   - So does a search for a symbol, unless the agent has run cymbal within its last five
//     searches and reads, or has lately asked cymbal about that name.
//   - Each ignored note doubles the number of such calls that are let pass before the next,
//     up to 32. So no 100 of them get more than 7.
//   - No suggestion is given twice.
//
// The zero value is a new conversation; assign it again after a compaction. A Pace
// holds only counts and hashes, is bounded in size, and can be stored as JSON. It is
// not safe for concurrent use.
type Pace struct{ state paceState }

// Prime records that the agent has had the primer.
func (p *Pace) Prime() { p.state.Primed = true }

// IsPrimed reports whether the agent has been asked to read little, by the primer or by a note.
func (p Pace) IsPrimed() bool { return p.state.Primed || len(p.state.Given) > 0 }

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
		return fmt.Sprintf("cymbal was run lately, so the next %d searches get silence", p.state.Grace)
	}
	return fmt.Sprintf("notes ignored: %d, calls let pass since: %d", p.state.Ignored, p.state.Passed)
}

// The slices of a paceState are replaced and never changed, so that copies of a Pace stay apart.
type paceState struct {
	// Given has a hash of each of the latest suggestions and long reads that got a note.
	Given []uint32 `json:"given,omitempty"`
	// Ignored counts the notes since the agent last followed one, and Passed the calls let
	// pass since the last note.
	Ignored int `json:"ignored,omitempty"`
	Passed  int `json:"passed,omitempty"`
	// Asked has a hash of each name and file that cymbal was lately asked about, and Since
	// counts the searches since then.
	Asked []uint32 `json:"asked,omitempty"`
	Since int      `json:"since,omitempty"`
	// Grace is for how many more searches and reads a query excuses the agent's searches.
	Grace int `json:"grace,omitempty"`
	// Lapse is for how many more of them a long read keeps a query from ending the back-off.
	// Otherwise an agent that mixed the two would get a note at every long read.
	Lapse  int   `json:"lapse,omitempty"`
	Runs   []run `json:"runs,omitempty"`
	Primed bool  `json:"primed,omitempty"`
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

// Next takes the report on the agent's next call, and returns either a note or the reason
// for silence. Give it every call, so that it sees the agent run cymbal. The index may be
// nil, and is asked only when a note is due.
func (p *Pace) Next(ctx context.Context, r Report, index Index) (Note, Reason) {
	state := &p.state
	long := state.findLongRead(r)
	usingCymbal := state.observe(r, long != nil)
	searches, reason := state.newSearches(r)
	if usingCymbal && len(searches) > 0 {
		searches, reason = nil, UsingCymbal
	}
	if long != nil && slices.Contains(state.Given, long.key()) {
		long, reason = nil, Repeated
	}
	c := &checker{ctx: ctx, index: index, mayEdit: r.MayEdit, outcomes: map[string]error{}}
	switch {
	case long == nil && len(searches) == 0:
	case !state.isDue() && long == nil && searches[0].Reason == Doubtful: // it may be no symbol, so it isn't counted
		return Note{}, Doubtful
	case !state.isDue():
		state.Passed++
		return Note{}, BackingOff
	case long != nil:
		return p.noteLongRead(c, long), ""
	default:
		var note Note
		note, reason = state.noteSearch(c, searches)
		if reason == "" {
			return note, ""
		}
	}
	for v := range r.Verdicts() {
		if v.InSource && !p.IsPrimed() { // this note stands in for the primer, so the back-off doesn't count it
			p.Prime()
			return Note{remind.Reminder{Plain: c.obstacle(*v) != ""}.String(), v.noCommand()}, ""
		}
	}
	return Note{}, reason
}

// observe records a query, or counts a call that goes without. It reports whether the agent
// still counts as using cymbal.
func (p *paceState) observe(r Report, isLong bool) (usingCymbal bool) {
	navigates := false
	for v := range r.Verdicts() {
		navigates = navigates || v.Reason == "" || v.Reason == Short || v.Reason == UnknownLength
	}
	if isLong {
		p.Lapse = grace
	} else if navigates || r.RunsCymbal {
		p.Lapse = max(p.Lapse-1, 0)
	}
	if r.RunsCymbal {
		if p.Lapse == 0 {
			p.Ignored, p.Passed = 0, 0
		}
		p.Since, p.Grace = 0, grace
		for _, operand := range r.asked {
			p.Asked = keepLast(p.Asked, hash(operand), maxAsked)
		}
		return true
	}
	if _, earned := r.Suggestion(); earned && len(p.Asked) > 0 {
		p.Since++
	}
	if p.Since > fallbackWindow {
		p.Asked, p.Since = nil, 0
	}
	usingCymbal = p.Grace > 0
	if usingCymbal && navigates {
		p.Grace--
	}
	return usingCymbal
}

func (p *paceState) isDue() bool {
	return p.Ignored <= 0 || p.Passed >= 1<<min(p.Ignored-1, maxDoublings)
}

// newSearches returns the searches whose suggestions would be new to the agent, with the
// doubtful ones last, or the reason that there are none.
func (p *paceState) newSearches(r Report) (searches []Verdict, reason Reason) {
	reason = cmp.Or(r.Reason(), Short) // reads can have lost their length to [Ignore.Apply]
	for _, wanted := range [...]Reason{"", Doubtful} {
		for _, f := range r.Searches {
			switch {
			case f.Reason != wanted:
			case slices.ContainsFunc(f.subjects(f.Suggestion), p.wasAsked):
				reason = Fallback
			case slices.Contains(p.Given, f.key(f.Suggestion)):
				reason = Repeated
			default:
				searches = append(searches, f.Verdict)
			}
		}
	}
	return searches, reason
}

func (p *paceState) wasAsked(subject string) bool { return slices.Contains(p.Asked, hash(subject)) }

// noteSearch returns the note for the first search that the index has a new answer to.
func (p *paceState) noteSearch(c *checker, searches []Verdict) (Note, Reason) {
	var first Reason
	for _, v := range searches[:min(len(searches), maxChecked)] {
		s, reason := c.search(v)
		if reason != ListsUses {
			reason = cmp.Or(c.obstacle(v), reason)
		}
		if reason == "" && (slices.Contains(p.Given, v.key(s)) || slices.ContainsFunc(v.subjects(s), p.wasAsked)) {
			reason = Repeated
		}
		if reason == "" {
			return p.give(remind.Reminder{}, s, v.key(v.Suggestion), v.key(s)), ""
		}
		first = cmp.Or(first, reason)
	}
	return Note{}, first
}

// noteLongRead returns the note for a long read. It has a step only if that is a new one.
func (p *Pace) noteLongRead(c *checker, long *longRead) Note {
	reminder := remind.Reminder{Bytes: long.total, Paging: long.total == 0}
	if c.mayEdit || long.isPartial {
		reminder.Bytes = 0
	}
	var s Suggestion
	keys, outline := []uint32{long.key()}, long.Verdict.key(Suggestion{Verb: VerbOutline, File: long.scope.file})
	if !slices.Contains(p.state.Given, outline) && !p.state.wasAsked(long.scope.file) {
		s, _ = c.outline(long.Verdict)
	}
	if s.Verb != "" {
		keys = append(keys, outline)
	} else {
		s = long.noCommand()
	}
	// A first note is for the whole project, and a later one for this file's language.
	isOtherLanguage := source.KindOf(long.project.folded(long.scope.file)) != source.Indexed
	reminder.Plain = p.IsPrimed() && isOtherLanguage || c.obstacle(long.Verdict) != ""
	return p.state.give(reminder, s, keys...)
}

// give records a note, and returns it.
func (p *paceState) give(reminder remind.Reminder, s Suggestion, keys ...uint32) Note {
	reminder.Step, reminder.Brief = s.step(), p.Ignored > 0 && p.Passed <= maxBriefGap
	for _, key := range keys {
		p.Given = keepLast(p.Given, key, maxGiven)
	}
	p.Ignored, p.Passed = p.Ignored+1, 0
	return Note{reminder.String(), s}
}

// noCommand returns the Suggestion of a note that has no step.
func (v *Verdict) noCommand() Suggestion { return Suggestion{Tool: v.tool, CallIndex: v.call} }

// subjects are what a suggestion for this verdict is about: names, or the whole path of the
// file that it outlines.
func (v *Verdict) subjects(s Suggestion) []string {
	if p := v.project; s.Verb == VerbOutline {
		return []string{p.resolve(p.resolve(p.agent, s.Dir), s.File)}
	}
	return s.Names
}

// key identifies a suggestion for this verdict.
func (v *Verdict) key(s Suggestion) uint32 {
	file, names := v.scope.file, s.Names
	if s.Verb == VerbOutline { // it is the same command, whichever name led to it
		file, names = v.subjects(s)[0], nil
	}
	return hash(string(s.Verb) + " " + file + " " + strings.Join(slices.Sorted(slices.Values(names)), " "))
}

// hash ignores case, as cymbal does.
func hash(text string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(strings.ToLower(text)))
	return h.Sum32()
}

// keepLast adds to a set that forgets its oldest members.
func keepLast(set []uint32, member uint32, limit int) []uint32 {
	if slices.Contains(set, member) {
		return set
	}
	return append(slices.Clip(set[max(0, len(set)+1-limit):]), member)
}
