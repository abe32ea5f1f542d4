// Package live makes the one decision for each event of an agent's session: the primer, a
// note, or silence with its reason. The installed hook, explain --live and the Agents SDK
// bridge all call it.
//
// An [Engine] works only from what it is given. It doesn't read the environment or the
// clock, and knows no host. For one that behaves as the installed hook does, see package
// integrations/live/machine.
package live

import (
	"context"
	"time"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// An Engine decides what a model is told. Each field is optional. It is safe for
// concurrent use, and must not be changed once it is in use.
type Engine struct {
	// Store keeps what each session has been told. Without one, nothing is paced.
	Store Store
	// Disk finds repositories and the lengths of files. Without one, reads get no notes.
	Disk nudge.Disk
	// Index confirms names, and says where they are defined.
	Index nudge.Index
	// Settings returns the settings for a repository's root, or for "" outside one.
	Settings func(repository string) Settings
	// Now is the clock. With it, an event that two installs report is answered once.
	Now func() time.Time
	// Elsewhere reports whether the model gets this event's text in another way, such as
	// from a rules file.
	Elsewhere func(Event) bool
	// Count is told what each event adds to the statistics.
	Count func(Event, Counts)
}

// Settings say how much is said in one repository. The zero value says everything.
type Settings struct {
	Off        bool // say nothing, and record nothing
	PrimerOnly bool
	NoIndex    bool // don't ask the index
	Ignore     nudge.Ignore
	// Obstacle is why cymbal can't serve the repository, such as [NoCymbal].
	Obstacle nudge.Reason
}

// An Event is something that happened in a session. Of the payload, the engine uses only
// Moment, Session, Agent, Dir and Calls. Dir must be absolute, and also serves for a call
// that has none. Without a Session the event isn't paced.
type Event struct {
	formats.Payload
	// Host names the agent's program, for [Engine.Count] and [Engine.Elsewhere].
	Host string
	// Install tells apart the hooks that may report the same event.
	Install string
	// Unheard is set if a note can't reach the model, as when the tool has failed. A run
	// of cymbal still counts.
	Unheard bool
}

// Counts are what one event adds to the statistics.
type Counts struct {
	Chances  int // a search for a symbol or a long read, whether or not a note was due
	Notes    int
	Followed int // a cymbal query within five calls of a note
}

// Decide records an event, and returns what to tell the model. Give it every tool call, so
// that it sees the agent run cymbal. It never fails: whatever goes wrong ends in silence,
// or in a note that the index hasn't confirmed.
func (e *Engine) Decide(ctx context.Context, event Event) Decision {
	if event.Moment == formats.ToolCall {
		return e.call(ctx, event)
	}
	return e.start(event)
}

func (e *Engine) repository(dir string) string {
	if e.Disk == nil {
		return ""
	}
	return e.Disk.Repository(dir)
}

func (e *Engine) settings(repository string) Settings {
	if e.Settings == nil {
		return Settings{}
	}
	return e.Settings(repository)
}

func (e *Engine) isToldElsewhere(event Event) bool { return e.Elsewhere != nil && e.Elsewhere(event) }

func (e *Engine) count(event Event, counts Counts) {
	if e.Count != nil {
		e.Count(event, counts)
	}
}
