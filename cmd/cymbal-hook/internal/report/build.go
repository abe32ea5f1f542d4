package report

import (
	"cmp"
	"errors"
	"io"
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
	// Progress, if set, is told how many of the bytes have been read.
	Progress func(done, total int64)
}

// Build reads the files and adds them up. What can't be read is noted in the report.
func Build(files []transcripts.File, opts Options) Report {
	// A file that was last written before the period has nothing in it.
	files = slices.DeleteFunc(slices.Clone(files), func(f transcripts.File) bool { return f.Modified.Before(opts.Since) })
	// The oldest come first, so that a record counts for its own session and not for a copy.
	slices.SortFunc(files, func(a, b transcripts.File) int {
		return cmp.Or(a.Modified.Compare(b.Modified), cmp.Compare(a.Path, b.Path))
	})
	var done, total int64
	for _, f := range files {
		total += f.Size
	}
	var reader transcripts.Reader
	if opts.Progress != nil {
		reader.Progress = func(n int) {
			done += int64(n)
			opts.Progress(done, total)
		}
	}
	t := newTally(opts)
	for _, f := range files {
		if err := t.read(&reader, f); err != nil && !errors.Is(err, io.EOF) {
			t.report.Skipped.Errors = append(t.report.Skipped.Errors, err.Error())
		}
	}
	return t.finish()
}

func (t *tally) read(reader *transcripts.Reader, f transcripts.File) error {
	transcript, err := reader.Open(f)
	if err != nil {
		return err
	}
	defer transcript.Close()
	if len(t.opts.Hosts) > 0 && !slices.Contains(t.opts.Hosts, transcript.Host) {
		return nil
	}
	t.report.Transcripts++
	p := pass{tally: t, transcript: transcript, waiting: map[string]*call{}, windows: map[string]window{}}
	skipped, err := transcript.Read(p.event)
	t.report.Skipped.Broken += skipped.Broken
	t.report.Skipped.Unknown += skipped.Unknown
	return err
}
