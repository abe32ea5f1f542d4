package main

import (
	"errors"
	"os"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/stdio"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/hook"
)

type remindCmd struct {
	Format formats.Format    `default:"text" enum:"${remind_formats}" help:"The shape of the output: ${enum}."`
	Live   bool              `help:"Follow the settings, and reset the pacing after a compaction. Silent unless cymbal can serve this directory."`
	Update hook.UpdatePolicy `default:"off" enum:"off,cache,if-stale" help:"Whether to mention a newer cymbal: off, from the cache, or asking cymbal if-stale (daily)."`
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
	if c.Live || c.Format != formats.Text && c.Format != formats.MDC && c.Format != formats.JSON {
		p, _ = readPayload(nil) // it needs no payload
	}
	if c.Format == formats.Text && stdio.IsTerminal(os.Stderr) && stdio.IsIgnoredCursorRule() {
		complain(errors.New("warning: Cursor ignores .md rules; use `cymbal-hook remind --format=mdc > .cursor/rules/cymbal.mdc`"))
	}
	_, err := os.Stdout.Write(hook.Request{Payload: p, Format: c.Format, Live: c.Live}.Remind(c.Update))
	return err
}
