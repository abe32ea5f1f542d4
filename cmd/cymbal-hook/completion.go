package main

import (
	"strings"

	"github.com/alecthomas/kong"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/complete"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/integrations"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (*completionCmd) Help() string {
	return `Put the line for your shell in its start-up file: ~/.bashrc, ~/.zshrc (after compinit) or ~/.config/fish/config.fish.

Examples:

	eval "$(cymbal-hook completion bash)"
	source <(cymbal-hook completion zsh)
	cymbal-hook completion fish | source`
}

func (c *completionCmd) Run() error {
	script, err := complete.Scripts.ReadFile("scripts/cymbal-hook." + c.Shell)
	if err != nil {
		return err
	}
	return show(display.Lines(script))
}

// completeCmd is what the completion scripts run. It prints a candidate on each line.
type completeCmd struct {
	Words []string `arg:"" optional:""`
}

func (c *completeCmd) Run(ctx *kong.Context) error {
	values := complete.Values{
		"host":  integrations.Hosts(),
		"scope": {string(integrations.User), string(integrations.Project), string(integrations.Local)},
		"for":   {"30m", "1h", "1d"},
		"since": {"1d", "7d", "30d", "all"},
		"until": {"1d", "7d", "30d"},
	}
	return show(display.Lines(strings.Join(complete.Words(ctx.Kong, values, c.Words), "\n")))
}
