package report

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

type session struct {
	host                     string
	hasPrimer, mayHavePrimer bool
	isHere                   bool // it did something in the chosen repository
}

// A fact is a result, a response, a primer or a note. However often transcripts repeat
// it, it counts once, for its earliest copy.
type fact struct {
	session *session
	time    int64 // in Unix microseconds, since there are many facts

	portions []portion // of a result in the chosen repository
	usage    transcripts.Tokens
	context  int64
	followed *Queries // set for a note
	size     int32    // of a primer or a note
	copies   int32
}

// A pass goes through one transcript. It pairs calls with their results, and notes
// with the calls that come after them.
type pass struct {
	*builder
	seen    map[uint64]bool   // the keys of its events so far
	waiting map[string]call   // by their ids, until their results come
	jobs    map[string]call   // by the names of the commands that they left running
	windows map[string]window // by agent
}

// A window is open while the agent's calls may still follow its last note. A new note
// closes the one before, so that one query isn't credited to several notes.
type window struct {
	followed *Queries
	left     int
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
		f, _ := p.meet(s, e, "usage"+unique(e.Usage.ID, fmt.Sprint(e.Usage.Context)))
		if e.Usage.Total() > f.usage.Total() {
			f.usage, f.context = e.Usage.Tokens, e.Usage.Context
		}
	default:
		p.context(s, e)
	}
}

func (p *pass) call(e transcripts.Event) {
	if _, isNewHere := p.see("call" + unique(e.Call.ID, e.Record)); !isNewHere {
		return
	}
	c, isPoll := p.jobs[e.Call.Polls]
	if !isPoll {
		c.classify(e, *e.Call)
	}
	c.polls = e.Call.Polls
	if w := p.windows[e.Agent]; w.left > 0 {
		c.follows = cmp.Or(c.follows, w.followed)
		p.windows[e.Agent] = window{w.followed, w.left - 1}
	}
	p.waiting[strings.Clone(e.Call.ID)] = c
}

func (p *pass) result(s *session, e transcripts.Event) {
	c := p.waiting[e.Result.CallID] // it is missing if the call's line was broken
	delete(p.waiting, e.Result.CallID)
	if e.Result.Ran != nil {
		c = call{follows: c.follows}
	}
	for _, ran := range e.Result.Ran {
		c.classify(e, ran)
	}
	if o := e.Result.Outputs[0]; o.Job != "" {
		p.jobs[strings.Clone(o.Job)] = c
	} else if o.Status != transcripts.Running {
		delete(p.jobs, c.polls)
	}
	portions := c.share(e.Result.Outputs)
	for i, part := range portions {
		// A copy isn't counted, but it may be the only place where a query follows a note.
		if part.kind == query && c.follows != nil {
			c.follows.add(part.status)
		} else if part.path != "" {
			portions[i].path = p.file(e.Dir, part.path)
		}
	}
	if len(c.paths) == 0 {
		c.paths = []string{e.Dir}
	}
	f, isNewHere := p.meet(s, e, "result"+unique(e.Result.CallID, e.Record))
	if isNewHere && f.portions == nil && slices.ContainsFunc(c.paths, p.isHere) {
		f.portions, s.isHere = portions, true
	}
}

func (p *pass) context(s *session, e transcripts.Event) {
	for _, passage := range remind.Recognize(e.Context) {
		f, isNewHere := p.meet(s, e, fmt.Sprint("context", e.Record, passage))
		f.size = int32(passage.End - passage.Start)
		if passage.Primer {
			s.hasPrimer = true
			continue
		}
		// The hook was there, so the primer may have come in a way that isn't recorded.
		s.mayHavePrimer, f.followed = true, cmp.Or(f.followed, &Queries{})
		if isNewHere {
			p.windows[e.Agent] = window{f.followed, windowSize}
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

// meet returns the fact that has a key, and whether it is new to this transcript.
func (p *pass) meet(s *session, e transcripts.Event, key string) (f *fact, isNewHere bool) {
	hash, isNewHere := p.see(key)
	f = p.facts[hash]
	if f == nil {
		f = &fact{time: math.MaxInt64, copies: -1}
		p.facts[hash] = f
	}
	if e.Time.UnixMicro() < f.time {
		f.session, f.time = s, e.Time.UnixMicro()
	}
	f.copies++
	return f, isNewHere
}

func (p *pass) see(key string) (hash uint64, isNewHere bool) {
	hash = maphash.String(p.seed, key)
	isNewHere, p.seen[hash] = !p.seen[hash], true
	return hash, isNewHere
}
