package main

import (
	"fmt"
	"os"

	"github.com/cymbal-hook/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

type explainCmd struct {
	output
	Command []string `arg:"" optional:"" passthrough:"partial" help:"The command, as words or as one line. Without it, stdin has the line or a hook's payload."`
}

func (*explainCmd) Help() string {
	return `Examples:

	cymbal-hook explain -- rg -n 'func FindUser' src
	cymbal-hook explain -- 'go test ./... | grep FAIL'
	cymbal-hook explain --json < payload.json`
}

func (c *explainCmd) Run() error {
	p, err := readPayload(c.Command)
	if err != nil {
		return fmt.Errorf("%w; give a command after --, or a hook's payload on stdin", err)
	}
	return c.print(display.Explain(nudge.Analyze(p.Calls...)))
}

// output is the flag of the commands that report to a person or to a program.
type output struct {
	JSON bool `help:"Print JSON."`
}

func (o output) print(result fmt.Stringer) error {
	if o.JSON {
		return display.JSON(os.Stdout, result)
	}
	_, err := fmt.Print(result)
	return err
}
