package live

import (
	"context"
	"errors"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A turn is an engine at work on one event. It stands in for the parts that the engine
// lacks, and asks for a repository's settings once.
type turn struct {
	*Engine
	event Event
	known map[string]Settings
}

func (t *turn) repository(dir string) string {
	if t.Disk == nil {
		return ""
	}
	return t.Disk.Repository(dir)
}

func (t *turn) settings(repository string) Settings {
	if _, ok := t.known[repository]; !ok && t.Settings != nil {
		t.known[repository] = t.Settings(repository)
	}
	return t.known[repository]
}

// hostSays puts a question to the host, if there is one.
func (t *turn) hostSays(question func(Host, Event) bool) bool {
	return t.Host != nil && question(t.Host, t.event)
}

func (t *turn) count(counts Counts) {
	if t.Count != nil {
		t.Count(t.event, counts)
	}
}

var errNotAsked = errors.New("the index is turned off")

// Lookup makes a turn the engine's index, as the settings and the host let it answer.
func (t *turn) Lookup(ctx context.Context, dir string, verb nudge.Verb, operands []string) ([]nudge.Place, error) {
	switch settings := t.settings(t.repository(dir)); {
	case settings.Obstacle != "":
		return nil, nudge.Obstacle{Reason: settings.Obstacle}
	case t.hostSays(Host.SandboxStopsCymbal):
		return nil, nudge.Obstacle{Reason: nudge.Sandbox}
	case settings.NoIndex || t.Index == nil:
		return nil, errNotAsked
	}
	return t.Index.Lookup(ctx, dir, verb, operands)
}
