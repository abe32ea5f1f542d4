package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/report"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/integrations"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

type reportCmd struct {
	Since *bound   `placeholder:"WHEN" help:"The period's start: a while ago (12h, 7d), a date (2026-01-31), or all. The default is 30d, or all with files."`
	Until bound    `placeholder:"WHEN" help:"The period's end. A date takes in that day."`
	Host  []string `placeholder:"HOST" enum:"${transcript_hosts}, claude" help:"Only these agents: ${transcript_hosts}."`
	Here  bool     `help:"Only this repository and its worktrees."`
	output
	Files []string `arg:"" optional:"" name:"file" help:"Transcripts, or folders of them, in place of the agents' own."`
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
	opts, err := c.options()
	if err != nil {
		return err
	}
	var found transcripts.Listing
	if len(c.Files) == 0 {
		found.AddHosts(opts.Hosts)
	}
	for _, path := range c.Files {
		if err := found.AddPath(path); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s: no such file or folder; name a transcript, or choose an agent with --host", path)
		} else if err != nil {
			return err
		}
	}
	opts.Progress = display.Progress(os.Stderr)
	r := report.Build(found.Files, opts)

	if len(c.Files) > 0 && r.Transcripts == 0 && len(r.Skipped.Errors) > 0 {
		return fmt.Errorf("%s; report reads those of %s", r.Skipped.Errors[0], strings.Join(transcripts.Hosts(), ", "))
	}
	r.Skipped.Errors = append(r.Skipped.Errors, found.Errors...)
	view := display.Report{Report: r, UnreadHosts: []string{}, Searched: opts.Hosts, Found: len(found.Files)}
	if len(c.Files) == 0 && len(c.Host) == 0 {
		view.UnreadHosts = slices.DeleteFunc(integrations.Hosts(), func(name string) bool {
			return name == "agents-md" || slices.Contains(opts.Hosts, name) // the first is a file, and no agent
		})
	}
	return c.print(view)
}

func (c *reportCmd) options() (report.Options, error) {
	opts := report.Options{Until: c.Until.end, Hosts: slices.DeleteFunc(transcripts.Hosts(), func(name string) bool {
		return len(c.Host) > 0 && !slices.Contains(c.Host, name) && !slices.Contains(c.Host, strings.TrimSuffix(name, "-code"))
	})}
	if c.Since != nil {
		opts.Since = c.Since.start
	} else if len(c.Files) == 0 {
		year, month, day := cmp.Or(opts.Until, time.Now()).Local().Date()
		opts.Since = time.Date(year, month, day-30, 0, 0, 0, 0, time.Local)
	}
	if !opts.Until.IsZero() && !opts.Until.After(opts.Since) {
		return opts, errors.New("the period ends before it starts; swap --since and --until")
	}
	if c.Here {
		root, ok := repo.Root(".")
		if !ok {
			return opts, errors.New("this folder is in no git repository; run this in one, or leave out --here")
		}
		opts.Repository = root
	}
	return opts, nil
}
