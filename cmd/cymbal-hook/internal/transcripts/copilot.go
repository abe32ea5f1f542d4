package transcripts

import (
	"cmp"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

func copilot() host {
	return host{
		name: "copilot", folder: ".copilot", variable: "COPILOT_HOME",
		stores: []string{"session-state"},
		// A session's folder also holds files that the agent made.
		isTranscript: func(name string) bool { return path.Base(name) == "events.jsonl" },
		signs:        "data",
		read:         func(s *source) error { return eachLine(s, s.copilotRecord) },
	}
}

// copilotFamilies are what the known kinds of record are called, up to the dot.
const copilotFamilies wordlist.List = "abort assistant hook model permission session skill subagent system tool user"

type copilotRecord struct {
	Type  string    `json:"type"`
	ID    string    `json:"id"`
	Time  timestamp `json:"timestamp"`
	Agent string    `json:"agentId"`
	Data  struct {
		Session text `json:"sessionId"`
		Dir     text `json:"cwd"`
		Context maybe[struct {
			Dir string `json:"cwd"`
		}] `json:"context"`
		Content    text `json:"content"`
		HookOutput maybe[struct {
			Context text `json:"additionalContext"`
		}] `json:"output"`

		CallID    string         `json:"toolCallId"`
		Tool      string         `json:"toolName"`
		Arguments jsontext.Value `json:"arguments"`
		Success   bool           `json:"success"`
		Shell     struct {
			ExitCode int `json:"exitCode"`
		} `json:"shellExecution"`
		Result maybe[struct {
			Content text `json:"content"`
		}] `json:"result"`
		Error maybe[struct {
			Message text `json:"message"`
			Code    text `json:"code"`
		}] `json:"error"`
	} `json:"data"`
}

func (s *source) copilotRecord(r *copilotRecord) bool {
	s.at(r.ID, r.Time.time)
	s.base.Agent = r.Agent
	switch d := &r.Data; r.Type {
	case "session.start", "session.resume", "session.context_changed":
		s.in(string(d.Session), cmp.Or(d.Context.value.Dir, string(d.Dir)))
	case "system.message":
		s.instructions(string(d.Content))
	case "hook.end":
		s.context(string(d.HookOutput.value.Context))
	case "tool.execution_start":
		s.call(d.CallID, d.Tool, d.Arguments)
	case "tool.execution_complete":
		text, status := withoutCopilotGuidance(string(d.Result.value.Content)), exitStatus(d.Shell.ExitCode)
		if !d.Success {
			text, status = string(d.Error.value.Message), Failed
		}
		if code := d.Error.value.Code; code == "denied" || code == "rejected" {
			status = Denied
		}
		own, _, _ := strings.Cut(text, "\n<shellId: ")
		s.result(d.CallID, newOutput(text, own, status))
	}
	family, _, _ := strings.Cut(r.Type, ".")
	return copilotFamilies.Has(family)
}

// withoutCopilotGuidance takes off the end of a result, where it repeats a hook's record.
func withoutCopilotGuidance(text string) string {
	if end := strings.LastIndex(text, " Additional guidance from postToolUse hooks:\n"); end >= 0 {
		if start := strings.LastIndex(text[:end], "\n\nTool \""); start >= 0 && !strings.Contains(text[start+2:end], "\n") {
			return text[:start]
		}
	}
	return text
}
