package main

import (
	"fmt"
	"os"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/stdio"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

type remindCmd struct {
	Format formats.Format `default:"text" enum:"text,mdc,json,claude-code,codex,gemini,copilot,cursor" help:"The shape of the output: ${enum}."`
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
	if c.Format != formats.Text && c.Format != formats.MDC && c.Format != formats.JSON {
		p, _ = readPayload(nil) // the primer doesn't depend on it
	}
	if c.Format == formats.Text && stdio.IsTerminal(os.Stderr) && stdio.IsIgnoredCursorRule() {
		fmt.Fprintln(os.Stderr, "cymbal-hook: Cursor ignores .md rules; use: cymbal-hook remind --format=mdc > .cursor/rules/cymbal.mdc")
	}
	_, err := os.Stdout.Write(c.Format.Caller(p, os.Getenv).Remind(p, remind.Primer()))
	return err
}
