package main

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/stdio"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/allowguard"
	"github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

type nudgeCmd struct {
	Format  formats.Format `default:"claude-code" enum:"${nudge_formats}" help:"The shape of the reply: ${enum}. Text goes to stderr."`
	Live    *bool          `negatable:"" help:"Follow the settings, pace the session, check the index, and speak on long reads too. It is the default for a host's payload with a session id, if cymbal is installed."`
	Command []string       `arg:"" optional:"" passthrough:"partial" help:"The agent's command, as words or as one line. Without it, stdin has the line or a hook's payload."`
}

func (*nudgeCmd) Help() string {
	return `It never blocks, approves or changes the command. After install --allow, it has Claude Code ask about a cymbal command that may reach beyond the source files. It always exits 0, and prints nothing when it has nothing to say.

Examples:

	cymbal-hook nudge --format=text -- rg -n FindUser .
	echo 'cd store && grep -rn "func Open"' | cymbal-hook nudge --format=json
	cymbal-hook nudge < payload.json`
}

func (c *nudgeCmd) Run() error {
	var raw bytes.Buffer
	p, err := c.read(&raw)
	if err != nil {
		return nil //nolint:nilerr // on the hook path, bad input gets silence
	}
	if reason := c.reasonToAsk(p, &raw); reason != "" {
		_, err = os.Stdout.Write(formats.Ask(reason))
		return err
	}
	p.Moment = formats.ToolCall
	note := c.note(p)
	if note.Text == "" {
		return nil
	}
	signal.Ignore(syscall.SIGPIPE) // a host that has stopped listening is no failure
	reply := c.Format.Caller(p, os.Getenv).Nudge(p, note)
	if c.Format == formats.Text { // a person may be reading
		return display.Print(os.Stderr, display.Message(reply))
	}
	_, err = os.Stdout.Write(reply)
	return err
}

// read is readPayload, which for Claude Code also copies its input: a Payload lacks the permission mode.
func (c *nudgeCmd) read(raw io.Writer) (formats.Payload, error) {
	if c.Format != formats.ClaudeCode || len(c.Command) > 0 || stdio.IsTerminal(os.Stdin) {
		return readPayload(c.Format, c.Command)
	}
	p, err := formats.Reader{Format: c.Format, Getenv: os.Getenv}.Read(io.TeeReader(stdio.Impatient(os.Stdin, time.Second), raw))
	if p.Dir == "" {
		dir, _ := os.Getwd()
		p.DefaultDir(cmp.Or(protocol.ProjectDir(os.Getenv), dir))
	}
	return p, err
}

// reasonToAsk holds under off too, since it only takes back what install --allow gave.
func (c *nudgeCmd) reasonToAsk(p formats.Payload, raw io.Reader) string {
	tool := c.Format.ShellTool(p, os.Getenv)
	if tool == "" || len(p.Calls) == 0 {
		return ""
	}
	reason := allowguard.Check(tool, p.Calls[0].Line, p.Dir)
	if reason == "" || formats.BypassesPermissions(raw) {
		return ""
	}
	return reason
}

func (c *nudgeCmd) note(p formats.Payload) nudge.Note {
	if isLive(c.Live, p) {
		d := machine.Engine().Decide(context.Background(), machine.Event(c.Format, p))
		return nudge.Note{Text: d.Text, Suggestion: d.Suggestion}
	}
	s, _ := nudge.Analyze(p.Calls...).Suggestion()
	return nudge.Note{Text: s.Message(), Suggestion: s}
}
