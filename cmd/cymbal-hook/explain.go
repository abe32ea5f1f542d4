package main

import (
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/internal/hook"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

type explainCmd struct {
	output
	Live    bool     `help:"Also show what the settings, the pacing and the index would do. Records nothing."`
	Command []string `arg:"" optional:"" passthrough:"partial" help:"The command, as words or as one line. Without it, stdin has the line or a hook's payload."`
}

func (*explainCmd) Help() string {
	return `Examples:

	cymbal-hook explain -- rg -n 'func FindUser' src
	cymbal-hook explain -- 'go test ./... | grep FAIL'
	cymbal-hook explain --live -- rg MAX_SIZE
	cymbal-hook explain --json < payload.json`
}

func (c *explainCmd) Run() error {
	p, err := readPayload(c.Command)
	if err != nil {
		return fmt.Errorf("%w; give a command after --, or a hook's payload on stdin", err)
	}
	report := nudge.Analyze(p.Calls...)
	explanation := display.Explain(report)
	if c.Live {
		explanation = explanation.WithLive(hook.Request{Payload: p}.Rehearse(report))
	}
	return c.print(explanation)
}
