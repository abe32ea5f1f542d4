package report

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

// A tally is a report in the making.
type tally struct {
	opts   Options
	report Report
	places places

	// met has the number of the last transcript that each event was in. It is keyed by
	// a hash, because it is the one thing here that grows with every call.
	met      map[uint64]int32
	seed     maphash.Seed
	sessions map[[2]string]*session
	notes    map[key]*note
	files    map[string]*File
}

type session struct {
	host                     *Host
	hasPrimer, mayHavePrimer bool
	calls                    int
	kinds                    Kinds
}

// A note holds the queries that followed it.
type note = Queries

func newTally(opts Options) *tally {
	return &tally{
		opts: opts, places: places{}, met: map[uint64]int32{}, seed: maphash.MakeSeed(),
		sessions: map[[2]string]*session{}, notes: map[key]*note{}, files: map[string]*File{},
		report: Report{
			Since: opts.Since, Until: opts.Until, Repository: opts.Repository,
			Hosts: map[string]*Host{}, Files: []File{}, Skipped: Skipped{Errors: []string{}},
		},
	}
}

// covers reports whether an event is in the report's period and repository.
func (t *tally) covers(e transcripts.Event) bool {
	isInPeriod := !e.Time.Before(t.opts.Since) && (t.opts.Until.IsZero() || e.Time.Before(t.opts.Until))
	return isInPeriod && (t.opts.Repository == "" || t.places.of(e.Dir).git == t.places.of(t.opts.Repository).git)
}

func (t *tally) session(from *transcripts.Transcript, id string) *session {
	host := from.Host
	s := t.sessions[[2]string{host, id}]
	if s == nil {
		t.report.Hosts[host] = cmp.Or(t.report.Hosts[host], &Host{})
		s = &session{host: t.report.Hosts[host], mayHavePrimer: from.OmitsPrimer}
		t.sessions[[2]string{host, id}] = s
	}
	return s
}

// count adds the result of one call, which an agent made in dir.
func (t *tally) count(s *session, dir string, shares []portion) {
	s.calls++
	for _, part := range shares {
		s.kinds.all()[part.kind].add(Amount{1, part.bytes})
		if part.isShared {
			t.report.SharedBytes += part.bytes
		}
		switch part.kind {
		case query:
			s.host.Queries.add(part.status)
			t.report.Queries.add(part.status)
		case wholeRead, rangedRead:
			t.countRead(dir, part)
		}
	}
}

func (t *tally) countRead(dir string, read portion) {
	path, name := t.places.file(dir, read.path)
	f := t.files[path]
	if f == nil {
		f = &File{Path: path, Name: name}
		t.files[path] = f
	}
	f.Reads++
	f.Bytes += read.bytes
	if read.kind == wholeRead {
		f.WholeReads++
	}
}

const maxFiles = 20

func (t *tally) finish() Report {
	r := t.report
	var all, with, without []*session
	for _, s := range t.sessions {
		if s.calls == 0 {
			continue
		}
		if all = append(all, s); s.hasPrimer {
			with = append(with, s)
		} else if !s.mayHavePrimer {
			without = append(without, s)
		}
		s.host.Sessions++
		s.host.Bytes += s.bytes()
	}
	maps.DeleteFunc(r.Hosts, func(_ string, h *Host) bool { return h.Sessions == 0 })
	r.Group, r.WithPrimer, r.WithoutPrimer = group(all), group(with), group(without)
	r.EstimatedTokens = r.Bytes / BytesPerToken

	for _, n := range t.notes {
		switch {
		case n.Worked > 0:
			r.Notes.Worked++
		case n.Denied > 0:
			r.Notes.Denied++
		case n.NotFound+n.Failed > 0:
			r.Notes.Failed++
		}
	}

	files := slices.SortedFunc(maps.Values(t.files), func(a, b *File) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Path, b.Path))
	})
	for _, f := range files[:min(len(files), maxFiles)] {
		r.Files = append(r.Files, *f)
	}
	return r
}

func (s *session) bytes() (n int64) {
	for _, amount := range s.kinds.all() {
		n += amount.Bytes
	}
	return n
}

func group(sessions []*session) (g Group) {
	var sizes []int64
	for _, s := range sessions {
		sizes = append(sizes, s.bytes())
		g.Sessions, g.Calls, g.Bytes = g.Sessions+1, g.Calls+s.calls, g.Bytes+s.bytes()
		for i, amount := range s.kinds.all() {
			g.Kinds.all()[i].add(*amount)
		}
	}
	if slices.Sort(sizes); len(sizes) > 0 {
		g.MedianBytes = (sizes[(len(sizes)-1)/2] + sizes[len(sizes)/2]) / 2
	}
	return g
}
