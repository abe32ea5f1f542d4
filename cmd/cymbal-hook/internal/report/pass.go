package report

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A pass goes through one transcript. It pairs calls with their results, and notes
// with the calls that come after them.
type pass struct {
	*tally
	transcript *transcripts.Transcript
	waiting    map[string]*call  // by their ids, until their results come
	windows    map[string]window // by agent
}

// A call is what is kept of a tool call until its result.
type call struct {
	commands [][]command
	follows  *note
}

// A window is open while the agent's calls may still follow its last note. A new note
// closes the one before, so that one query isn't credited to several notes.
type window struct {
	note *note
	left int
}

func (p *pass) event(e transcripts.Event) {
	switch {
	case e.Call != nil:
		p.call(e)
	case e.Result != nil:
		p.result(e)
	default:
		p.context(e)
	}
}

func (p *pass) call(e transcripts.Event) {
	if _, isNewHere := p.meet(callKey("call", e.Call.ID, e.Record)); !isNewHere {
		return
	}
	c := &call{commands: p.classify(e.Dir, *e.Call)}
	if w := p.windows[e.Agent]; w.left > 0 {
		c.follows = w.note
		p.windows[e.Agent] = window{w.note, w.left - 1}
	}
	p.waiting[e.Call.ID] = c
}

// classify returns the commands of each line, file or query in a call.
func (p *pass) classify(dir string, c transcripts.Call) (all [][]command) {
	reader := formats.Reader{Format: formats.Format(p.transcript.Host)}
	for _, call := range reader.Calls(dir, c.Tool, c.Input) {
		all = append(all, commandsOf(nudge.Analyze(call)))
	}
	return all
}

func (p *pass) result(e transcripts.Event) {
	isNew, _ := p.meet(callKey("result", e.Result.CallID, e.Record))
	c := p.waiting[e.Result.CallID]
	if delete(p.waiting, e.Result.CallID); c == nil { // the call's line was broken, or this is a copy
		c = &call{}
	}
	for _, ran := range e.Result.Ran {
		c.commands = append(c.commands, slices.Concat(p.classify(e.Dir, ran)...))
	}
	shares := share(c.commands, e.Result.Outputs)
	// A copy isn't counted, but it may be the only place where a query follows a note.
	for _, s := range shares {
		if s.kind == query && c.follows != nil {
			c.follows.add(s.status)
		}
	}
	switch {
	case !p.covers(e):
	case isNew:
		p.count(p.session(p.transcript, e.Session), e.Dir, shares)
	default:
		p.report.Skipped.Copies++
	}
}

func (p *pass) context(e transcripts.Event) {
	for _, passage := range remind.Recognize(e.Context) {
		k, one := key{"context", e.Record, passage}, Amount{1, int64(passage.End - passage.Start)}
		isNew, isNewHere := p.meet(k)
		isCounted := isNew && p.covers(e)
		if passage.Primer {
			p.session(p.transcript, e.Session).hasPrimer = true
			if isCounted {
				p.report.Primers.add(one)
			}
			continue
		}
		// The hook was there, so the primer may have come in a way that isn't recorded.
		p.session(p.transcript, e.Session).mayHavePrimer = true
		if isCounted {
			p.report.Notes.add(one)
			p.notes[k] = &note{}
		}
		if n := p.notes[k]; n != nil && isNewHere {
			p.windows[e.Agent] = window{n, Window}
		}
	}
}

// A key is the same for every copy of an event.
type key struct {
	what, id string
	passage  remind.Passage
}

// callKey tells a call or its result from all others. A provider's long random id
// does that alone, even where a copy has a new time. Local models count their calls
// from one in every session, as call_1 or functions.bash:1, so those need the record too.
func callKey(what, id, record string) key {
	const randomSize = 20
	if len(id) < randomSize || strings.Contains(id, ":") {
		id += " " + record
	}
	return key{what: what, id: id}
}

// meet records an event, and reports whether it is the first time in any
// transcript, and in this one.
func (t *tally) meet(k key) (isNew, isNewHere bool) {
	hash := maphash.Comparable(t.seed, k)
	last := t.met[hash]
	t.met[hash] = int32(t.report.Transcripts)
	return last == 0, last != int32(t.report.Transcripts)
}
