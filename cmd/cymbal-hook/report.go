package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/report"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

type reportCmd struct {
	Since *bound           `placeholder:"WHEN" help:"The period's start: a while ago (12h, 7d), a date (2026-01-31), or all. The default is 30d, or all with files."`
	Until bound            `placeholder:"WHEN" help:"The period's end. A date takes in that day."`
	Host  []transcriptHost `placeholder:"HOST" enum:"${transcript_hosts}" help:"Only these agents: ${enum}."`
	Here  bool             `help:"Only this repository and its worktrees."`
	output
	Files []string `arg:"" optional:"" name:"file" help:"Transcripts, or folders of them, in place of the agents' own."`
}

// A transcriptHost is an agent whose transcripts can be read.
type transcriptHost string

func (h *transcriptHost) UnmarshalText(text []byte) error {
	name := string(text)
	if name == "claude" { // install takes this name too
		name = string(formats.ClaudeCode)
	}
	if !slices.Contains(transcripts.Hosts(), name) {
		return fmt.Errorf("can't read the transcripts of %q; %s", name, readableHosts())
	}
	*h = transcriptHost(name)
	return nil
}

func readableHosts() string {
	return "report reads those of " + strings.Join(transcripts.Hosts(), ", ")
}

// hosts returns the agents to report on.
func (c *reportCmd) hosts() []string {
	return slices.DeleteFunc(transcripts.Hosts(), func(name string) bool {
		return len(c.Host) > 0 && !slices.Contains(c.Host, transcriptHost(name))
	})
}

func (*reportCmd) Help() string {
	return `It reads the agents' own transcripts, and needs nothing installed. It prints no prompt, command or output, writes nothing and sends nothing.

Examples:

	cymbal-hook report
	cymbal-hook report --here --since 7d
	cymbal-hook report --host codex --json
	cymbal-hook report session.jsonl`
}

func (c *reportCmd) Run() error {
	opts, err := c.options(time.Now())
	if err != nil {
		return err
	}
	files, problems, err := c.find()
	if err != nil {
		return err
	}
	// Little is kept and much is thrown away, so collect rarely, but within a bound.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(64 << 20)
	update, erase := display.Progress(os.Stderr)
	opts.Progress = update
	r := report.Build(files, opts)
	erase()

	if len(c.Files) > 0 && r.Transcripts == 0 && len(r.Skipped.Errors) > 0 {
		return fmt.Errorf("%s; %s", r.Skipped.Errors[0], readableHosts())
	}
	r.Skipped.Errors = append(r.Skipped.Errors, problems...)
	view := display.Report{Report: r, UnreadHosts: []string{}, Searched: c.hosts(), Found: len(files)}
	if len(c.Files) == 0 && len(c.Host) == 0 {
		view.UnreadHosts = slices.DeleteFunc(integrations.Hosts(), func(name string) bool {
			return name == "agents-md" || slices.Contains(transcripts.Hosts(), name) // the first is a file, and no agent
		})
	}
	return c.print(view)
}

func (c *reportCmd) options(now time.Time) (report.Options, error) {
	opts := report.Options{Hosts: c.hosts(), Until: c.Until.end(now)}
	if c.Since != nil {
		opts.Since = c.Since.start(now)
	} else if len(c.Files) == 0 {
		year, month, day := cmp.Or(opts.Until, now).Local().Date()
		opts.Since = time.Date(year, month, day-30, 0, 0, 0, 0, time.Local)
	}
	if !opts.Until.IsZero() && !opts.Until.After(opts.Since) {
		return opts, errors.New("the period ends before it starts; swap --since and --until")
	}
	if c.Here {
		var ok bool
		if opts.Repository, ok = repo.Root("."); !ok {
			return opts, errors.New("this folder is in no git repository; run this in one, or leave out --here")
		}
	}
	return opts, nil
}

// find lists the transcripts. A file that was named must be there, while a fault in
// a host's folder only leaves part of it out.
func (c *reportCmd) find() (files []transcripts.File, problems []string, err error) {
	for _, path := range c.Files {
		found, err := transcripts.At(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil, missingFile(path)
		} else if err != nil {
			return nil, nil, err
		}
		files = append(files, found...)
	}
	for _, host := range c.hosts() {
		if len(c.Files) == 0 {
			found, err := transcripts.Find(host)
			if files = append(files, found...); err != nil && !slices.Contains(problems, err.Error()) {
				problems = append(problems, err.Error())
			}
		}
	}
	return files, problems, nil
}

// missingFile explains an argument that is no file. install takes hosts as its arguments,
// so it may well be one of those.
func missingFile(path string) error {
	var host transcriptHost
	if host.UnmarshalText([]byte(path)) == nil {
		return fmt.Errorf("%s: no such file or folder; to choose that agent, use `--host %s`", path, host)
	}
	return fmt.Errorf("%s: no such file or folder; name a transcript, or name none to read the agents' own", path)
}
