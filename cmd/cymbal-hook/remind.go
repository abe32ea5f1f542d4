package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/update"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

type remindCmd struct {
	Format formats.Format `default:"text" enum:"${remind_formats}" help:"The shape of the output: ${enum}."`
	Live   *bool          `negatable:"" help:"Follow the settings, fit the primer to the repository, and reset the pacing after a compaction. It is the default for a host's payload with a session id, if cymbal is installed."`
	Update update.Policy  `default:"off" enum:"off,cache,if-stale" help:"Whether to mention a newer cymbal: off, from the cache, or asking cymbal if-stale (daily)."`
}

func (*remindCmd) Help() string {
	return `Cursor ignores a plain .md file in .cursor/rules. It needs a .mdc file with front matter, which --format=mdc adds.

Examples:

	cymbal-hook remind >> AGENTS.md
	cymbal-hook remind --format=mdc > .cursor/rules/cymbal.mdc
	cymbal-hook remind --format=claude-code < payload.json`
}

func (c *remindCmd) Run() error {
	var p formats.Payload
	if c.Live != nil && *c.Live || c.Format.IsHost() {
		p, _ = readPayload(c.Format, nil) // it needs no payload
	}
	if p.Moment == formats.ToolCall { // the payload doesn't say
		p.Moment = formats.Start
	}
	if c.Format == formats.Text {
		warnOfIgnoredRule()
		return show(display.Lines(c.reply(p)))
	}
	_, err := os.Stdout.Write(c.reply(p))
	return err
}

// warnOfIgnoredRule tells a person who sends the primer to a file that Cursor won't read.
func warnOfIgnoredRule() {
	out, _ := os.Stdout.Stat()
	rules, _ := filepath.Glob(".cursor/rules/*.md")
	for _, rule := range rules {
		if info, _ := os.Stat(rule); os.SameFile(info, out) && term.IsTerminal(int(os.Stderr.Fd())) {
			complain(errors.New("warning: Cursor ignores .md rules; use `cymbal-hook remind --format=mdc > .cursor/rules/cymbal.mdc`"))
		}
	}
}

// reply returns the primer and the update notice, as far as either is due.
func (c *remindCmd) reply(p formats.Payload) []byte {
	text := remind.Primer()
	if isLive(c.Live, p) {
		d := machine.Engine().Decide(context.Background(), machine.Event(c.Format, p))
		// A rules file has the primer, but it can't have the notice.
		if d.Text == "" && d.Reason != nudge.Elsewhere {
			return nil
		}
		text = d.Text
	}
	var news remind.Update
	if !isProbe() && c.Format != formats.MDC {
		news = c.Update.Check()
	}
	text += news.Notice()
	if text == "" {
		return nil
	}
	caller, notice := c.Format.Caller(p, os.Getenv), ""
	if caller.Notifies() {
		notice = update.ClaimNotification(news)
	}
	return caller.Remind(p, text, notice)
}
