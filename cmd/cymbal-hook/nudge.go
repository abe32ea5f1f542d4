package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/allowguard"
	"github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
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
	p, err := readPayload(c.Format, c.Command)
	if err != nil {
		return nil //nolint:nilerr // on the hook path, bad input gets silence
	}
	if reason := c.reasonToAsk(p); reason != "" {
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
		return display.Print(os.Stderr, display.Lines(reply))
	}
	_, err = os.Stdout.Write(reply)
	return err
}

// reasonToAsk holds under off too, since it only takes back what install --allow gave.
func (c *nudgeCmd) reasonToAsk(p formats.Payload) string {
	tool := c.Format.ShellTool(p, os.Getenv)
	// Where Claude Code runs every command unasked, no rule of ours is what lets one run.
	if tool == "" || len(p.Calls) == 0 || p.PermissionMode == "bypassPermissions" {
		return ""
	}
	return allowguard.Check(tool, p.Calls[0].Line, p.Dir)
}

func (c *nudgeCmd) note(p formats.Payload) nudge.Note {
	if isLive(c.Live, p) {
		d := machine.Engine().Decide(context.Background(), machine.Event(c.Format, p))
		return nudge.Note{Text: d.Text, Suggestion: d.Suggestion}
	}
	s, _ := nudge.Analyze(p.Calls...).Suggestion()
	return nudge.Note{Text: s.Message(), Suggestion: s}
}
