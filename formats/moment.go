package formats

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// A Moment is what has happened in a session, in no host's spelling.
type Moment uint8

// The moments.
const (
	ToolCall   Moment = iota // the agent uses a tool, or the payload doesn't say
	Start                    // a session or a subagent begins, or a host that drops the primer resumes one
	Resume                   // a session goes on, and its history may have the primer
	Restart                  // the history has been compacted or cleared
	Compaction               // it is about to be, and the reply can carry no text
)

// Starts reports whether the model is at the start of a context, and so needs the primer.
func (m Moment) Starts() bool { return m == Start || m == Resume || m == Restart }

// moment works out what has happened, from the event's name or else from its sign.
func moment(p Payload, m object) Moment {
	e, h := findEvent(func(e protocol.Event) bool {
		if p.Event != "" {
			return e.Name == p.Event
		}
		return len(p.Calls) == 0 && m.has(e.Sign)
	})
	switch {
	case h == nil || e.When == protocol.ToolUse:
		return ToolCall
	case e.When == protocol.BeforeCompaction:
		return Compaction
	case e.When == protocol.AfterCompaction || protocol.RestartSources.Has(p.Source):
		return Restart
	case protocol.ResumeSources.Has(p.Source) && (p.sender == nil || p.sender.KeepsPrimer):
		return Resume
	}
	return Start
}

// findEvent returns the first event in the table that matches, and its host or nil.
func findEvent(matches func(protocol.Event) bool) (protocol.Event, *protocol.Host) {
	for i := range protocol.Hosts {
		h := &protocol.Hosts[i]
		for _, events := range [...][]protocol.Event{h.Events, h.OtherEvents} {
			if n := slices.IndexFunc(events, matches); n >= 0 {
				return events[n], h
			}
		}
	}
	return protocol.Event{}, nil
}
