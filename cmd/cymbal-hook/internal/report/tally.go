package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

type session struct {
	host                     string
	hasPrimer, mayHavePrimer bool
	isHere                   bool   // it did something in the chosen repository
	primers                  Amount // in the period
}

// A note is one that was given in the period, with the queries that followed it.
type note struct {
	session *session
	size    int64
	queries Queries
}

// A tally has each session's totals, for the whole period or for one week.
type tally map[*session]*totals

type totals struct {
	output Group // only its calls, bytes and kinds are set
	tokens transcripts.Tokens
	peak   int64
}

// totalsOf returns a session's totals for the period, and for the week of a day.
func (b *builder) totalsOf(s *session, day time.Time) (both []*totals) {
	day = day.Local()
	monday := time.Date(day.Year(), day.Month(), day.Day()-(int(day.Weekday())+6)%7, 0, 0, 0, 0, time.Local)
	if b.weeks[monday] == nil {
		b.weeks[monday] = tally{}
	}
	for _, t := range []tally{b.period, b.weeks[monday]} {
		if t[s] == nil {
			t[s] = &totals{}
		}
		both = append(both, t[s])
	}
	return both
}

func (b *builder) countResult(s *session, e transcripts.Event, portions []portion) {
	r, result := &b.report, Group{Calls: 1}
	host := cmp.Or(r.Hosts[s.host], &Host{})
	r.Hosts[s.host] = host
	var source int64
	for _, part := range portions {
		result.Bytes += part.Bytes
		result.Kinds.all()[part.kind].add(part.Amount)
		if part.isShared {
			r.SharedBytes += part.Bytes
		}
		if part.kind == query {
			host.Queries.add(part.status)
			r.Queries.add(part.status)
		} else if part.path != "" {
			source += part.Bytes
			b.file(e.Dir, part.path).add(part)
		}
	}
	if result.Bytes > remind.Budget {
		r.OverBudget.add(Amount{Count: 1, Bytes: result.Bytes})
	}
	if source > remind.LongRead {
		r.LongReads.add(Amount{Count: 1, Bytes: source})
	}
	for _, t := range b.totalsOf(s, e.Time) {
		t.output.add(result)
	}
}

const maxFiles = 20

// finish adds what depends on whole sessions.
func (b *builder) finish() Report {
	r := b.report
	r.Figures = b.period.figures()
	for name, h := range r.Hosts {
		g := b.period.group(func(s *session) bool { return s.host == name })
		h.Sessions, h.Bytes = g.Sessions, g.Bytes
	}
	for _, monday := range slices.SortedFunc(maps.Keys(b.weeks), time.Time.Compare) {
		if figures := b.weeks[monday].figures(); figures.Calls > 0 {
			r.Weeks = append(r.Weeks, Week{Start: monday, Figures: figures})
		}
	}
	for _, s := range b.sessions {
		if s.isHere {
			r.Primers.add(s.primers)
		}
	}
	for _, n := range b.notes {
		if n.session.isHere {
			r.Notes.count(n)
		}
	}
	r.Files = slices.AppendSeq(r.Files, maps.Values(b.files))
	slices.SortFunc(r.Files, func(a, b *File) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Path, b.Path)) })
	r.Files = r.Files[:min(len(r.Files), maxFiles)]
	return r
}

func (t tally) group(isIn func(*session) bool) (g Group) {
	var sizes []int64
	for s, own := range t {
		if own.output.Calls > 0 && isIn(s) {
			g.add(own.output)
			g.EstimatedTokens += int64(float64(own.output.Bytes) / bytesPerToken(s.host))
			sizes = append(sizes, own.output.Bytes)
		}
	}
	g.Sessions, g.MedianBytes = len(sizes), median(sizes)
	return g
}

func (t tally) figures() (f Figures) {
	var sums, peaks []int64
	for s, own := range t {
		if s.isHere && own.tokens.Total() > 0 {
			f.Tokens.Tokens = f.Tokens.Plus(own.tokens)
			sums = append(sums, own.tokens.Total())
		}
		if s.isHere && own.peak > 0 {
			peaks = append(peaks, own.peak)
		}
	}
	f.Tokens.MedianTotal, f.Tokens.MedianPeak = median(sums), median(peaks)
	uncounted := t.group(func(s *session) bool { return t[s].tokens.Total() == 0 })
	f.Tokens.Uncounted, f.Tokens.Estimated = uncounted.Sessions, uncounted.EstimatedTokens
	f.Group = t.group(func(*session) bool { return true })
	f.WithPrimer = t.group(func(s *session) bool { return s.hasPrimer })
	f.WithoutPrimer = t.group(func(s *session) bool { return !s.hasPrimer && !s.mayHavePrimer })
	return f
}

// bytesPerToken was measured for Claude Code and for Codex, whose ratio stands for the rest.
func bytesPerToken(host string) float64 {
	if host == "claude-code" {
		return 2.2
	}
	return 3.8
}

func median(values []int64) int64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
