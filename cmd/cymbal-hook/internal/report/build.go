package report

import (
	"cmp"
	"hash/maphash"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

// Options narrow a report. The zero value takes in everything.
type Options struct {
	Since, Until time.Time // Until itself is left out
	Hosts        []string
	// Repository is the root of the one to report on, with its worktrees.
	Repository string
	// Progress, if set, is told how many of the bytes have been read.
	Progress func(done, total int64)
}

// A builder gathers facts from all the transcripts, and then adds them up.
type builder struct {
	Options
	report    Report
	checkouts checkouts
	sessions  map[[2]string]*session // by host and id
	files     map[string]*File
	// facts is keyed by a hash, because it grows with every call.
	facts map[uint64]*fact
	seed  maphash.Seed
}

// Build reads the files and adds them up. What can't be read is named in the report.
func Build(files []transcripts.File, opts Options) Report {
	b := builder{
		Options: opts, checkouts: checkouts{}, sessions: map[[2]string]*session{}, files: map[string]*File{},
		facts: map[uint64]*fact{}, seed: maphash.MakeSeed(),
		report: Report{
			Since: opts.Since, Until: opts.Until, Repository: opts.Repository,
			Hosts: map[string]*Host{}, Files: []*File{}, Weeks: []Week{}, Skipped: Skipped{Errors: []string{}},
		},
	}
	// The oldest come first, so that of two copies with one time, the original counts.
	files = slices.SortedFunc(slices.Values(files), func(a, b transcripts.File) int {
		return cmp.Or(a.Modified.Compare(b.Modified), cmp.Compare(a.Path, b.Path))
	})
	old, _ := slices.BinarySearchFunc(files, opts.Since, func(f transcripts.File, t time.Time) int { return f.Modified.Compare(t) })
	parents := b.read(files[old:])
	// A file from before the period matters only if it shows that a fork's calls are as old.
	b.read(slices.DeleteFunc(files[:old], func(f transcripts.File) bool {
		name := strings.TrimSuffix(filepath.Base(f.Path), ".jsonl")
		for name != "" && !parents[name] {
			_, name, _ = strings.Cut(name, "-")
		}
		return name == ""
	}))
	return b.finish()
}

// A reading is one file's events. Its summary and error are set when those end.
type reading struct {
	events  chan transcripts.Event
	summary transcripts.Summary
	err     error
}

// read decodes several files at once, and takes their events in order. It returns the
// sessions that they were forked from.
func (b *builder) read(files []transcripts.File) map[string]bool {
	parents := map[string]bool{}
	var done, total int64
	for _, f := range files {
		total += f.Size
	}
	readings := make(chan *reading, runtime.GOMAXPROCS(0))
	go func() {
		for _, f := range files {
			r := &reading{events: make(chan transcripts.Event, 1000)}
			readings <- r
			go func() {
				r.summary, r.err = transcripts.Read(f, b.Since, func(e transcripts.Event) { r.events <- e })
				close(r.events)
			}()
		}
	}()
	isWanted := func(host string) bool { return host != "" && (len(b.Hosts) == 0 || slices.Contains(b.Hosts, host)) }
	for _, f := range files {
		r, p := <-readings, pass{b, map[uint64]bool{}, map[string]call{}, map[string]call{}, map[string]window{}}
		for e := range r.events {
			if isWanted(e.Host) {
				p.event(e)
			}
		}
		if r.err != nil {
			b.report.Skipped.Errors = append(b.report.Skipped.Errors, r.err.Error())
		}
		if isWanted(r.summary.Host) {
			b.report.Transcripts++
			b.report.Skipped.Broken += r.summary.Broken
			b.report.Skipped.Unknown += r.summary.Unknown
		}
		parents[r.summary.ForkOf] = true
		done += f.Size
		if b.Progress != nil {
			b.Progress(done, total)
		}
	}
	return parents
}
