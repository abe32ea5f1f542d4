package formats

import (
	"cmp"
	"encoding/json"

	"github.com/cymbal-hook/cymbal-hook/internal/toolcall"
)

// wire has the fields of every host's payload. No two hosts use one name for
// different things, so there is no need to know who is calling.
type wire struct {
	// Claude Code, Codex, Gemini and Cursor
	Event     string          `json:"hook_event_name"`
	Source    string          `json:"source"`
	Session   string          `json:"session_id"`
	Agent     string          `json:"agent_id"`
	Cwd       string          `json:"cwd"`
	ToolName  string          `json:"tool_name"`
	ToolInput json.RawMessage `json:"tool_input"`

	// Cursor
	CursorVersion string    `json:"cursor_version"`
	Conversation  string    `json:"conversation_id"`
	CursorRoots   [1]string `json:"workspace_roots"`

	// Copilot
	CopilotSession string          `json:"sessionId"`
	CopilotTool    string          `json:"toolName"`
	CopilotArgs    json.RawMessage `json:"toolArgs"`

	// Cline's CLI, and its editor extension
	ClineEvent string    `json:"hookName"`
	Task       string    `json:"taskId"`
	ClineRoots [1]string `json:"workspaceRoots"`
	ToolCall   struct {
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"tool_call"`
	PreToolUse struct {
		Name  string          `json:"toolName"`
		Input json.RawMessage `json:"parameters"`
	} `json:"preToolUse"`
}

func (w *wire) payload() Payload {
	p := Payload{
		Event:   cmp.Or(w.Event, w.ClineEvent),
		Source:  w.Source,
		Session: cmp.Or(w.Conversation, w.Session, w.CopilotSession, w.Task),
		Agent:   w.Agent,
		cursor:  w.CursorVersion != "",
	}
	switch {
	case w.ToolName != "":
		p.Calls = toolcall.Calls(w.ToolName, w.ToolInput)
	case w.CopilotTool != "":
		p.Calls = toolcall.Calls(w.CopilotTool, w.CopilotArgs)
	case w.ToolCall.Name != "":
		p.Calls = toolcall.Calls(w.ToolCall.Name, w.ToolCall.Input)
	default:
		p.Calls = toolcall.Calls(w.PreToolUse.Name, w.PreToolUse.Input)
	}
	dir := cmp.Or(w.Cwd, w.CursorRoots[0], w.ClineRoots[0])
	if p.cursor && len(p.Calls) > 0 { // its shell keeps the tool's directory
		dir = cmp.Or(p.Calls[0].Workdir, dir)
	}
	p.DefaultDir(dir)
	return p
}
