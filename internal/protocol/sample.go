package protocol

import (
	"encoding/json"
	"maps"
	"strings"
)

// Sample returns a payload for an event, under the host's keys. At a tool's event
// the agent runs "rg -n FindUser ." in the shell. It has no session and no directory.
func (h *Host) Sample(e Event) string {
	payload := map[string]any{h.Sign: "sample", e.Sign: "sample"}
	set := func(field Field, value any) {
		key, _, _ := strings.Cut(string(h.Keys[field]), " ")
		if outer, inner, nested := strings.Cut(key, "."); nested {
			object, _ := payload[outer].(map[string]any)
			fields := map[string]any{inner: value}
			maps.Copy(fields, object)
			key, value = outer, fields
		}
		payload[key] = value
	}
	set(EventName, e.Name)
	switch e.When {
	case ToolUse:
		set(ToolName, h.Tools[0].Name)
		set(ToolInput, map[string]string{"command": "rg -n FindUser ."})
	case SessionStart:
		set(Source, "startup")
	case SubagentStart:
		set(Agent, "sample")
	}
	delete(payload, "") // what the host has no key for
	text, _ := json.Marshal(payload)
	return string(text)
}
