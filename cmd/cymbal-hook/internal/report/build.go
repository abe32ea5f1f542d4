package report

import (
	"hash/maphash"
	"runtime"
	"slices"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

// Options narrow a report. The zero value takes in everything.
type Options struct {
	Since, Until time.Time // Until itself is left out
	Hosts        []string
	// Repository is the root of the one to report on, with its worktrees.
	Repository string
	// Progress, if set, is told how many of the files have been read.
	Progress func(done, total int)
}

// A builder adds up transcripts as they are read. Originals are read before their copies,
// so whatever it has met before is a copy.
type builder struct {
	Options
	report    Report
	period    tally
	weeks     map[time.Time]tally // by their Mondays
	checkouts checkouts
	sessions  map[[2]string]*session // by host and id
	files     map[string]*File
	notes     map[string]*note

	// Only these grow with every call, so their keys are hashes.
	met       map[uint64]int                // see [pass.meet]
	responses map[uint64]transcripts.Tokens // what has been counted of each
	seed      maphash.Seed
}

// Build reads the files and adds them up. What can't be read is named in the report.
func Build(files []transcripts.File, opts Options) Report {
	b := builder{
		Options: opts, period: tally{}, weeks: map[time.Time]tally{}, checkouts: checkouts{},
		sessions: map[[2]string]*session{}, files: map[string]*File{}, notes: map[string]*note{},
		met: map[uint64]int{}, responses: map[uint64]transcripts.Tokens{}, seed: maphash.MakeSeed(),
		report: Report{
			Since: opts.Since, Until: opts.Until, Repository: opts.Repository,
			Hosts: map[string]*Host{}, Files: []*File{}, Weeks: []Week{}, Skipped: Skipped{Errors: []string{}},
		},
	}
	b.read(transcripts.InOrder(files, opts.Since))
	return b.finish()
}

func (o Options) isInPeriod(t time.Time) bool {
	return !t.Before(o.Since) && (o.Until.IsZero() || t.Before(o.Until))
}

// A reading is one file's events. Its summary and error are set when those end.
type reading struct {
	events  chan transcripts.Event
	summary transcripts.Summary
	err     error
}

// read decodes several files at once, and takes their events in order.
func (b *builder) read(files []transcripts.File) {
	readings := make(chan *reading, runtime.GOMAXPROCS(0))
	go func() {
		for _, f := range files {
			r := &reading{events: make(chan transcripts.Event, 100)}
			readings <- r
			go func() {
				r.summary, r.err = transcripts.Read(f, b.Since, func(e transcripts.Event) { r.events <- e })
				close(r.events)
			}()
		}
	}()
	isWanted := func(host string) bool { return host != "" && (len(b.Hosts) == 0 || slices.Contains(b.Hosts, host)) }
	for i := range files {
		r := <-readings
		p := pass{builder: b, number: i + 1, waiting: map[string]call{}, jobs: map[string]call{}, windows: map[string]window{}}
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
		if b.Progress != nil {
			b.Progress(i+1, len(files))
		}
	}
}
