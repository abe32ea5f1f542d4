package report

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A pass goes through one transcript. It pairs calls with their results, and notes
// with the calls that come after them.
type pass struct {
	*builder
	number  int               // of the transcript, from 1
	waiting map[string]call   // by their ids, until their results come
	jobs    map[string]call   // by the names of the commands that they left running
	windows map[string]window // by agent
}

// A call is what is kept of a tool call until its result.
type call struct {
	dir     string
	made    []transcripts.Call // several if it was a script, and none if its line was broken
	polls   string
	follows *note
}

// A window is open while the agent's calls may still follow its last note. A new note
// closes the one before, so that one query isn't credited to several notes.
type window struct {
	note *note
	left int
}

// windowSize is how many calls may follow a note.
const windowSize = 5

func (p *pass) event(e transcripts.Event) {
	s := p.sessions[[2]string{e.Host, e.Session}]
	if s == nil {
		s = &session{host: e.Host, mayHavePrimer: e.OmitsPrimer}
		p.sessions[[2]string{e.Host, strings.Clone(e.Session)}] = s // or it would keep its whole record alive
	}
	s.isHere = s.isHere || p.isHere(e.Dir)
	switch {
	case e.Call != nil:
		p.call(e)
	case e.Result != nil:
		p.result(s, e)
	case e.Usage != nil:
		p.usage(s, e)
	default:
		p.context(s, e)
	}
}

func (p *pass) call(e transcripts.Event) {
	metIn := p.meet("call" + unique(e.Call.ID, e.Record))
	if metIn == p.number {
		return
	}
	c, isPoll := p.jobs[e.Call.Polls]
	if !isPoll {
		c = call{dir: e.Dir, made: []transcripts.Call{*e.Call}}
	}
	c.polls = e.Call.Polls
	if w := p.windows[e.Agent]; w.left > 0 {
		c.follows = cmp.Or(c.follows, w.note)
		p.windows[e.Agent] = window{note: w.note, left: w.left - 1}
	}
	p.waiting[e.Call.ID] = c
}

// answered returns the call that a result is for, and keeps it if it is still running.
func (p *pass) answered(e transcripts.Event) call {
	c := p.waiting[e.Result.CallID]
	delete(p.waiting, e.Result.CallID)
	if e.Result.Ran != nil || c.made == nil {
		c = call{dir: e.Dir, made: e.Result.Ran, follows: c.follows}
	}
	if o := e.Result.Outputs[0]; o.Job != "" {
		p.jobs[strings.Clone(o.Job)] = c
	} else if o.Status != transcripts.Running {
		delete(p.jobs, c.polls)
	}
	return c
}

func (p *pass) result(s *session, e transcripts.Event) {
	c := p.answered(e)
	isCopy := p.meet("result"+unique(e.Result.CallID, e.Record)) > 0
	if isCopy && s.isHere && p.isInPeriod(e.Time) {
		p.report.Skipped.Copies++
	}
	// A copy isn't counted, but it may be the only place where a query follows a note.
	counts := !isCopy && p.isInPeriod(e.Time)
	if !counts && c.follows == nil {
		return
	}
	lines := c.lines(e.Host)
	portions := share(lines, e.Result.Outputs, c.polls != "")
	for _, part := range portions {
		if part.kind == query && c.follows != nil {
			c.follows.queries.add(part.status)
		}
	}
	if counts && (p.Repository == "" || slices.ContainsFunc(pathsOf(lines, c.dir), p.isHere)) {
		s.isHere = true
		p.countResult(s, e, portions)
	}
}

// usage counts what a response has beyond its earlier copies.
func (p *pass) usage(s *session, e transcripts.Event) {
	key := maphash.String(p.seed, unique(e.Usage.ID, strconv.FormatInt(e.Usage.Context, 10)))
	more := e.Usage.Beyond(p.responses[key])
	p.responses[key] = p.responses[key].Plus(more)
	if more.Total() == 0 || !p.isInPeriod(e.Time) {
		return
	}
	for _, t := range p.totalsOf(s, e.Time) {
		t.tokens, t.peak = t.tokens.Plus(more), max(t.peak, e.Usage.Context)
	}
}

func (p *pass) context(s *session, e transcripts.Event) {
	for _, passage := range remind.Recognize(e.Context) {
		key := fmt.Sprint("context", e.Record, passage)
		metIn := p.meet(key)
		counts := metIn == 0 && p.isInPeriod(e.Time)
		size := int64(passage.End - passage.Start)
		if passage.Primer {
			s.hasPrimer = true
			if counts {
				s.primers.add(Amount{Count: 1, Bytes: size})
			}
			continue
		}
		// The hook was there, so the primer may have come in a way that isn't recorded.
		s.mayHavePrimer = true
		if counts {
			p.notes[key] = &note{session: s, size: size}
		}
		if metIn != p.number {
			p.windows[e.Agent] = window{note: p.notes[key], left: windowSize}
		}
	}
}

// unique tells a call or a response from all others. A provider's long random id does
// that alone, even where a copy has a new time. Local models count from one in every
// session, as call_1 or functions.bash:1, so those need more.
func unique(id, more string) string {
	const randomSize = 20
	if len(id) < randomSize || strings.Contains(id, ":") {
		return id + " " + more
	}
	return id
}

// meet remembers a key. It returns the number of the last transcript that had it, or 0 if it is new.
func (p *pass) meet(key string) (last int) {
	hash := maphash.String(p.seed, key)
	last = p.met[hash]
	p.met[hash] = p.number
	return last
}
