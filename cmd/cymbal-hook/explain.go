package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

type explainCmd struct {
	output
	Live    bool           `help:"Also show what the settings, the pacing and the index would do. Records nothing."`
	Shell   string         `default:"auto" enum:"auto,bash,powershell" help:"The language of the command: ${enum}. Auto is Bash, unless a payload's tool says otherwise."`
	Format  formats.Format `default:"claude-code" enum:"${nudge_formats}" help:"The --format of the hook to stand in for."`
	Command []string       `arg:"" optional:"" passthrough:"partial" help:"The command, as words or as one line. Without it, stdin has the line or a hook's payload."`
}

func (*explainCmd) Help() string {
	return `Examples:

	cymbal-hook explain -- rg -n 'func FindUser' src
	cymbal-hook explain -- 'go test ./... | grep FAIL'
	cymbal-hook explain --live -- sed -n 1,400p main.go
	cymbal-hook explain --shell=powershell -- 'gci -r *.cs | sls FindUser'
	cymbal-hook explain --json < payload.json`
}

func (c *explainCmd) Run() error {
	p, err := readPayload(c.Format, c.Command)
	if err != nil {
		return fmt.Errorf("%w; give a command after --, or a hook's payload on stdin", err)
	}
	if dialect, named := map[string]shellparse.Dialect{"bash": shellparse.Bash, "powershell": shellparse.PowerShell}[c.Shell]; named {
		for i := range p.Calls {
			p.Calls[i].Dialect = dialect
		}
	}
	if !c.Live {
		return c.print(display.Explain(nudge.Analyze(p.Calls...)))
	}
	p.Moment = formats.ToolCall
	return c.print(rehearse(machine.Event(c.Format, p)))
}

// rehearse gives an event to the hook's engine, and records what that finds on its way.
func rehearse(event live.Event) display.Explanation {
	engine := machine.Rehearsal()
	index, root := &watchedIndex{Index: engine.Index, outcome: "not asked"}, live.Disk{}.Repository(event.Dir)
	engine.Index = index
	engine.Now = nil // a person who replays a payload is no second install of the hook
	engine.Settings = func(repository string) live.Settings {
		root = repository
		return machine.Settings(repository)
	}
	d := engine.Decide(context.Background(), event)

	settings, problems := config.Load(root)
	checks := display.Checks{
		Cymbal: cmp.Or(state.FindCymbal(), "not found"), Repository: cmp.Or(root, "none"),
		Mode: string(settings.Mode), Pacing: "not reached", Index: index.outcome,
	}
	if settings.Mode != config.Full && settings.ModeSource != "" {
		checks.Mode += ", set by " + settings.ModeSource
	}
	if len(problems) > 0 {
		checks.Mode += " (the settings have a problem; run `cymbal-hook doctor`)"
	}
	if event.Session == "" {
		checks.Pacing = "none, without a session id"
	} else if d.Pace != nil {
		checks.Pacing = d.Pace.String()
	}
	if !settings.Index {
		checks.Index = "turned off"
	}
	return display.ExplainLive(d, checks)
}

// A watchedIndex keeps a phrase on its index's last answer.
type watchedIndex struct {
	nudge.Index
	outcome string
}

func (i *watchedIndex) Lookup(ctx context.Context, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	places, err := i.Index.Lookup(ctx, dir, verb, names)
	if err != nil {
		i.outcome = "no answer: " + err.Error()
	} else if len(names) > 0 {
		i.outcome = fmt.Sprintf("places found: %d", len(places))
	}
	return places, err
}
