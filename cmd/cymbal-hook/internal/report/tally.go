package report

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A tally has each session's facts, for the whole period or for one week.
type tally map[*session][]*fact

const maxFiles = 20

func (b *builder) finish() Report {
	r, all, weeks := &b.report, tally{}, map[time.Time]tally{}
	for _, f := range b.facts {
		day := time.UnixMicro(f.time)
		if !f.session.isHere || day.Before(b.Since) || !b.Until.IsZero() && !day.Before(b.Until) {
			continue
		}
		monday := time.Date(day.Year(), day.Month(), day.Day()-(int(day.Weekday())+6)%7, 0, 0, 0, 0, time.Local)
		if weeks[monday] == nil {
			weeks[monday] = tally{}
		}
		all[f.session], weeks[monday][f.session] = append(all[f.session], f), append(weeks[monday][f.session], f)
		b.countResult(f)
		r.countText(f)
	}
	r.Figures = all.figures()
	for name, h := range r.Hosts {
		g := all.group(func(s *session) bool { return s.host == name })
		h.Sessions, h.Bytes = g.Sessions, g.Bytes
	}
	for _, monday := range slices.SortedFunc(maps.Keys(weeks), time.Time.Compare) {
		if figures := weeks[monday].figures(); figures.Calls > 0 {
			r.Weeks = append(r.Weeks, Week{monday, figures})
		}
	}
	r.Files = slices.DeleteFunc(slices.AppendSeq(r.Files, maps.Values(b.files)), func(f *File) bool { return f.Reads == 0 })
	slices.SortFunc(r.Files, func(a, b *File) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Path, b.Path)) })
	r.Files = r.Files[:min(len(r.Files), maxFiles)]
	return *r
}

func (b *builder) countResult(f *fact) {
	if f.portions == nil {
		return
	}
	r := &b.report
	r.Skipped.Copies += int(f.copies)
	host := cmp.Or(r.Hosts[f.session.host], &Host{})
	r.Hosts[f.session.host] = host
	var bytes, source int64
	for _, part := range f.portions {
		bytes += part.Bytes
		if part.isShared {
			r.SharedBytes += part.Bytes
		}
		if part.kind == query {
			host.Queries.add(part.status)
			r.Queries.add(part.status)
		} else if file := b.files[part.path]; file != nil {
			source, file.Bytes, file.Reads = source+part.Bytes, file.Bytes+part.Bytes, file.Reads+part.Count
			if part.kind == wholeRead {
				file.WholeReads += part.Count
			}
		}
	}
	if bytes > remind.Budget {
		r.OverBudget.add(Amount{1, bytes})
	}
	if source > remind.LongRead {
		r.LongReads.add(Amount{1, source})
	}
}

func (r *Report) countText(f *fact) {
	if q := f.followed; q == nil && f.size > 0 {
		r.Primers.add(Amount{1, int64(f.size)})
	} else if q != nil {
		r.Notes.add(Amount{1, int64(f.size)})
		switch {
		case q.Worked > 0:
			r.Notes.Worked++
		case q.Denied > 0:
			r.Notes.Denied++
		case q.NotFound+q.Failed > 0:
			r.Notes.Failed++
		}
	}
}

func (t tally) group(isIn func(*session) bool) (g Group) {
	sizes := map[*session]int64{}
	for s, facts := range t {
		for _, f := range facts {
			if f.portions != nil && isIn(s) {
				g.Calls++
				for _, part := range f.portions {
					g.Kinds.all()[part.kind].add(part.Amount)
					g.Bytes, sizes[s] = g.Bytes+part.Bytes, sizes[s]+part.Bytes
				}
			}
		}
		g.EstimatedTokens += int64(float64(sizes[s]) / bytesPerToken(s.host))
	}
	g.Sessions, g.MedianBytes = len(sizes), median(sizes)
	return g
}

func (t tally) figures() Figures {
	var all transcripts.Tokens
	totals, peaks := map[*session]int64{}, map[*session]int64{}
	for s, facts := range t {
		for _, f := range facts {
			if f.usage.Total() > 0 {
				all, totals[s] = all.Plus(f.usage), totals[s]+f.usage.Total()
			}
			if f.context > peaks[s] {
				peaks[s] = f.context
			}
		}
	}
	uncounted := t.group(func(s *session) bool { return totals[s] == 0 })
	return Figures{
		Group:         t.group(func(*session) bool { return true }),
		Tokens:        Tokens{all, median(totals), median(peaks), uncounted.Sessions, uncounted.EstimatedTokens},
		WithPrimer:    t.group(func(s *session) bool { return s.hasPrimer }),
		WithoutPrimer: t.group(func(s *session) bool { return !s.hasPrimer && !s.mayHavePrimer }),
	}
}

// bytesPerToken was measured for Claude Code and for Codex, whose ratio stands for the rest.
func bytesPerToken(host string) float64 {
	if host == "claude-code" {
		return 2.2
	}
	return 3.8
}

func median(bySession map[*session]int64) int64 {
	values := slices.Sorted(maps.Values(bySession))
	if len(values) == 0 {
		return 0
	}
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
