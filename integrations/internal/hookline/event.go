package hookline

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// A Verb is the command of ours that a hook runs.
type Verb string

// The verbs.
const (
	Nudge  Verb = "nudge"
	Remind Verb = "remind"
)

func (v Verb) args(format string) string {
	args := string(v) + " --format=" + format + " --live"
	if v == Remind {
		args += " --update=if-stale"
	}
	return args
}

// An Event is one of a host's hook points.
type Event struct {
	protocol.Event
	Host *protocol.Host
}

// Events returns the events of a host that install subscribes to.
func Events(host string) (events []Event) {
	h := protocol.Named(host)
	for _, e := range h.Events {
		events = append(events, Event{e, h})
	}
	return events
}

// Verb returns the command that answers the event.
func (e Event) Verb() Verb {
	if e.When == protocol.ToolUse {
		return Nudge
	}
	return Remind
}

// Args returns the arguments of that command.
func (e Event) Args() string { return e.Verb().args(e.Host.Format) }

// Matcher returns the matcher to install, or "" if the event needs none.
func (e Event) Matcher() string { return e.Host.Matcher(e.Event) }

// IsServedAt reports whether a hook at the named event does this one's job. A note may
// come before or after the tool, so a user may have moved it from one to the other.
func (e Event) IsServedAt(name string) bool {
	other := protocol.Event{Name: name, When: protocol.ToolUse}
	return name == e.Name || e.When == protocol.ToolUse && slices.Contains(e.Host.OtherEvents, other)
}
