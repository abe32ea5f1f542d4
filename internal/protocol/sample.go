package protocol

import (
	"encoding/json"
	"strings"
)

// SampleBytes is the size of the read in a sample whose tool has a SizeKey.
const SampleBytes = 12000

// Sample returns a payload as the host would send it at an event. At a tool's event
// the agent runs "rg -n FindUser ." in the shell. It has no session and no directory.
func (h *Host) Sample(e Event) string { return h.SampleWith(e, h.Tools[0]) }

// SampleWith is like [Host.Sample], with the example of any of the host's tools.
func (h *Host) SampleWith(e Event, tool Tool) string {
	payload := map[string]any{}
	set := func(field Field, value any) {
		keys := strings.Fields(string(h.Keys[field]))
		if len(keys) == 0 {
			return
		}
		outer, inner, nested := strings.Cut(keys[0], ".")
		if !nested {
			payload[outer] = value
			return
		}
		if payload[outer] == nil {
			payload[outer] = map[string]any{}
		}
		payload[outer].(map[string]any)[inner] = value
	}
	for _, sign := range []string{h.Sign, e.Sign} {
		if sign != "" {
			payload[sign] = "sample"
		}
	}
	set(EventName, e.Name)
	switch e.When {
	case ToolUse:
		set(ToolName, tool.Name)
		set(ToolInput, json.RawMessage(tool.Example))
		if tool.SizeKey != "" {
			set(ToolOutput, map[string]int{tool.SizeKey: SampleBytes})
		}
	case SessionStart:
		set(Source, "startup")
	case SubagentStart:
		set(Agent, "sample")
	}
	text, _ := json.Marshal(payload) // a test shows that every example is JSON
	return string(text)
}
