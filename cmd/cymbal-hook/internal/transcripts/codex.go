package transcripts

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

func codex() host {
	return host{
		name: "codex", folder: ".codex", variable: "CODEX_HOME",
		stores: []string{"sessions", "archived_sessions"},
		// A compressed transcript is listed so that it is counted among those not read.
		isTranscript: func(path string) bool { return isJSONLines(strings.TrimSuffix(path, ".zst")) },
		signs:        "payload",
		read:         func(s *source) error { return eachLine(s, (&codexSource{source: s}).record) },
	}
}

// codexBookkeeping are the records that hold nothing for us, or only repeat another.
const codexBookkeeping wordlist.List = "compacted token_usage_record world_state"

type codexRecord struct {
	Type    string       `json:"type"`
	Time    timestamp    `json:"timestamp"`
	Payload codexPayload `json:"payload"`
}

type codexPayload struct {
	Type      string              `json:"type"`
	ID        text                `json:"id"`
	Session   text                `json:"session_id"`
	Dir       text                `json:"cwd"`
	Role      text                `json:"role"`
	Content   list[text]          `json:"content"`
	CallID    text                `json:"call_id"`
	Name      text                `json:"name"`
	Arguments text                `json:"arguments"`
	Action    jsontext.Value      `json:"action"`
	Output    text                `json:"output"`
	Item      maybe[codexCommand] `json:"item"`
	Source    maybe[struct {
		Subagent maybe[struct {
			Spawn struct {
				Parent text `json:"parent_thread_id"`
			} `json:"thread_spawn"`
		}] `json:"subagent"`
	}] `json:"source"`
	Metadata maybe[struct {
		Turn string `json:"turn_id"`
	}] `json:"internal_chat_message_metadata_passthrough"`
}

type codexSource struct {
	*source
	script codexScript
}

func (s *codexSource) record(r *codexRecord) bool {
	p := &r.Payload
	// A fork copies its parent's records under new times, but keeps these ids.
	s.at(p.Metadata.value.Turn+string(p.ID), r.Time.time)
	switch r.Type {
	case "session_meta":
		// In a fork, the parent's record follows the fork's own.
		if s.base.Agent == "" {
			s.in(string(cmp.Or(p.Session, p.Source.value.Subagent.value.Spawn.Parent, p.ID)), string(p.Dir))
			s.base.Agent = string(p.ID)
		}
	case "turn_context":
		s.in("", string(p.Dir))
	case "response_item":
		s.item(p)
	case "event_msg":
		s.script.add(p.Item.value)
	default:
		return codexBookkeeping.Has(r.Type)
	}
	return true
}

func (s *codexSource) item(p *codexPayload) {
	switch p.Type {
	case "function_call", "custom_tool_call":
		if s.script.callID = ""; p.Name == "exec" || p.Name == "wait" {
			s.script.callID = string(p.CallID)
		}
		s.call(string(p.CallID), string(p.Name), []byte(p.Arguments))
	case "local_shell_call":
		s.call(string(p.CallID), "local_shell", p.Action)
	case "function_call_output", "custom_tool_call_output":
		if string(p.CallID) == s.script.callID && len(s.script.calls) > 0 {
			s.wholeResult(s.script.finish(len(p.Output)))
		} else {
			s.result(string(p.CallID), codexOutput(string(p.Output)))
		}
	case "message":
		for _, part := range p.Content {
			if p.Role == "developer" || strings.HasPrefix(string(part), "# AGENTS.md instructions") {
				s.context(string(part))
			}
		}
	}
}

// codexOutput reads the status from the heading that Codex puts before a command's
// output, or from the JSON that older releases wrap it in.
func codexOutput(text string) Output {
	if strings.HasPrefix(text, `{"output":`) {
		var wrapped struct {
			Output   string `json:"output"`
			Metadata struct {
				ExitCode int `json:"exit_code"`
			} `json:"metadata"`
		}
		if json.Unmarshal([]byte(text), &wrapped, lenient()) == nil {
			return newOutput(text, wrapped.Output, exitStatus(wrapped.Metadata.ExitCode))
		}
	}
	heading, own, hasHeading := strings.Cut(text, "\nOutput:\n")
	if !hasHeading {
		first, _, _ := strings.Cut(text, "\n")
		switch {
		case !strings.HasPrefix(first, "exec") && !strings.HasPrefix(first, "aborted") && !strings.HasPrefix(first, "approval policy"):
			return newOutput(text, text, Succeeded)
		case containsAny(first, "ejected", "by user", "approval policy"):
			return newOutput(text, "", Denied)
		}
		return newOutput(text, "", Failed)
	}
	for _, prefix := range []string{"Process exited with code ", "Exit code: "} {
		if code, ok := numberAfter(heading, prefix); ok {
			return newOutput(text, own, exitStatus(code))
		}
	}
	return newOutput(text, own, Running)
}
