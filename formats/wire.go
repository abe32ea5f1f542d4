package formats

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/cymbal-hook/cymbal-hook/internal/toolcall"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// payloadKeys are the fields of every host's payload. No two hosts use one name for
// different things, so there is no need to know who is calling.
const payloadKeys wordlist.List = `hook_event_name source session_id agent_id cwd tool_name tool_input
	cursor_version conversation_id workspace_roots
	sessionId toolName toolArgs
	hookName taskId workspaceRoots tool_call preToolUse`

func newPayload(o members) Payload {
	p := Payload{
		Event:   o.text("hook_event_name", "hookName"),
		Source:  o.text("source"),
		Session: o.text("conversation_id", "session_id", "sessionId", "taskId"),
		Agent:   o.text("agent_id"),
		cursor:  o.text("cursor_version") != "",
	}
	tool := o
	if call := o.first("tool_call", "preToolUse"); call != nil { // Cline's CLI, and its editor extension
		tool, _ = readMembers(json.NewDecoder(bytes.NewReader(call)), "name input toolName parameters")
	}
	p.Calls = toolcall.Calls(tool.text("tool_name", "toolName", "name"), tool.first("tool_input", "toolArgs", "input", "parameters"))

	var roots [1]string
	if list := o.first("workspace_roots", "workspaceRoots"); list != nil {
		_ = json.Unmarshal(list, &roots) // or else there is none
	}
	dir := cmp.Or(o.text("cwd"), roots[0])
	if p.cursor && len(p.Calls) > 0 { // its shell keeps the tool's directory
		dir = cmp.Or(p.Calls[0].Workdir, dir)
	}
	p.DefaultDir(dir)
	return p
}
