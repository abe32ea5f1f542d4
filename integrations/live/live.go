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
	// Disk finds repositories and the lengths of files. Without one, no read counts as long.
	Disk nudge.Disk
	// Index confirms names, and says where they are defined.
	Index nudge.Index
	// Settings returns the settings for a repository's root, or for "" outside one.
	Settings func(repository string) Settings
	// Aliases are for the calls that have none of their own.
	Aliases nudge.Aliases
	// Now is the clock. With it, an event that two installs report is answered once.
	Now func() time.Time
	// Host tells what the host's own settings show.
	Host Host
	// Count is told what each event adds to the statistics.
	Count func(Event, Counts)
}

// A Host answers from the settings of the program that an event came from. It is asked
// only when the answer matters, so it may read files.
type Host interface {
	// IsToldElsewhere reports whether another of our installs gives this event's text.
	IsToldElsewhere(Event) bool
	// HasPrimer reports whether the model reads the primer in a rules file.
	HasPrimer(Event) bool
	// SandboxStopsCymbal reports whether the agent's cymbal commands are known to fail.
	SandboxStopsCymbal(Event) bool
}

// Settings say how much is said in one repository. The zero value says everything.
type Settings struct {
	Off        bool // say nothing, and record nothing
	PrimerOnly bool
	NoIndex    bool // don't ask the index
	Ignore     nudge.Ignore
	// Obstacle is why cymbal can't serve the repository, such as [nudge.NoCymbal]. The
	// texts then ask for the same budget without it. With [nudge.NoRepository] there are none.
	Obstacle nudge.Reason
}

// An Event is something that happened in a session. Of the payload, the engine uses only
// Moment, Session, Agent, Dir and Calls. Dir must be absolute, and also serves for a call
// that has none. Without a Session the event isn't paced.
type Event struct {
	formats.Payload
	// Host names the agent's program, for [Engine.Count] and [Engine.Host].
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

// A Decision is the answer to one event.
type Decision struct {
	// Text is the primer or the note for the model. It is empty if Reason is set.
	Text   string
	Reason nudge.Reason
	// Err is the store's error, if the Reason is [nudge.Unpaced].
	Err error
	// Obstacle is why a primer is the plain one, which doesn't mention cymbal.
	Obstacle nudge.Reason

	// The rest is for a tool call.

	// Suggestion is the command in the note that is for this call. A note may have none.
	Suggestion nudge.Suggestion
	// Report has the verdict on each search and read, with the settings applied.
	Report nudge.Report
	// Pace is the session's as the call found it, if the call got that far.
	Pace *nudge.Pace
}

// Decide records an event, and returns what to tell the model. Give it every tool call, so
// that it sees the agent run cymbal. It never fails: whatever goes wrong ends in silence,
// or in a note that the index hasn't confirmed.
func (e *Engine) Decide(ctx context.Context, event Event) Decision {
	t := &turn{Engine: e, event: event, known: map[string]Settings{}}
	if event.Moment == formats.ToolCall {
		return t.call(ctx)
	}
	return t.start(ctx)
}
