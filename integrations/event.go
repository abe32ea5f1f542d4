package integrations

import "github.com/cymbal-hook/cymbal-hook/internal/protocol"

// An event is one of a host's hook points, from the table of protocols.
type event struct {
	protocol.Event
	host *protocol.Host
}

// eventsOf returns the events that install subscribes to.
func eventsOf(host *protocol.Host) (events []event) {
	for _, e := range host.Events {
		events = append(events, event{e, host})
	}
	return events
}

func (e event) verb() verb {
	if e.When == protocol.ToolUse {
		return nudgeVerb
	}
	return remindVerb
}

func (e event) args() string    { return e.verb().args(e.host.Format) }
func (e event) matcher() string { return e.host.Matcher(e.Event) }
