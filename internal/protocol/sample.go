package protocol

import "encoding/json"

// Sample returns a payload for one of the host's events, under Claude Code's keys. At a tool's
// event the agent runs "rg -n FindUser ." in the shell. It has no directory.
func (h *Host) Sample(e Event) string {
	payload := map[string]any{"hook_event_name": e.Name}
	if h.Sign != "" {
		payload[h.Sign] = "sample"
	}
	switch e.When {
	case ToolUse:
		payload["tool_name"] = h.Tools[0]
		payload["tool_input"] = map[string]string{"command": "rg -n FindUser ."}
	case SessionStart:
		payload["source"] = "startup"
	case SubagentStart:
		payload["agent_id"] = "sample"
	}
	text, _ := json.Marshal(payload)
	return string(text)
}
