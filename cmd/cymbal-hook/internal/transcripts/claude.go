package transcripts

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

func claude() host {
	return host{
		name: "claude-code", folder: ".claude", variable: "CLAUDE_CONFIG_DIR",
		stores: []string{"projects"}, isTranscript: isJSONLines,
		signs: "uuid parentUuid leafUuid messageId sessionId message",
		read:  func(s *source) error { return eachLine(s, s.claudeRecord) },
	}
}

// claudeBookkeeping are the records that hold nothing for us, or only repeat another.
const claudeBookkeeping wordlist.List = `agent-color agent-name agent-setting ai-title api-request api-request-blob
	api-request-route api-request-shape atis-latch bridge-session call-started cost-state custom-title file-history-delta
	file-history-snapshot last-prompt mode permission-mode pr-link queue-operation summary system tag tools-used worktree-state`

type claudeRecord struct {
	Type    string    `json:"type"`
	UUID    string    `json:"uuid"`
	Time    timestamp `json:"timestamp"`
	Session string    `json:"sessionId"`
	Agent   string    `json:"agentId"`
	Dir     string    `json:"cwd"`
	Denial  text      `json:"toolDenialKind"`
	Message maybe[struct {
		Content list[claudeBlock] `json:"content"`
	}] `json:"message"`
	Attachment struct {
		Type    string     `json:"type"`
		Content list[text] `json:"content"`
		Files   list[maybe[struct {
			Content text `json:"content"`
		}]] `json:"files"`
	} `json:"attachment"`
	// Older releases wrap each of a subagent's records in one of progress.
	Data maybe[struct {
		Agent   string               `json:"agentId"`
		Message maybe[*claudeRecord] `json:"message"`
	}] `json:"data"`
}

type claudeBlock struct {
	Type    string         `json:"type"`
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Input   jsontext.Value `json:"input"`
	CallID  string         `json:"tool_use_id"`
	Content text           `json:"content"`
	IsError bool           `json:"is_error"`
}

func (s *source) claudeRecord(r *claudeRecord) bool {
	s.at(r.UUID, r.Time.time)
	s.in(r.Session, r.Dir)
	s.base.Agent = r.Agent
	switch r.Type {
	case "assistant", "user":
		for _, block := range r.Message.value.Content {
			switch block.Type {
			case "tool_use":
				s.call(block.ID, block.Name, block.Input)
			case "tool_result":
				s.result(block.CallID, block.output(r.Denial != ""))
			}
		}
	case "attachment":
		switch r.Attachment.Type {
		case "hook_additional_context":
			for _, context := range r.Attachment.Content {
				s.context(string(context))
			}
		case "instructions":
			for _, file := range r.Attachment.Files {
				s.context(string(file.value.Content))
			}
		}
	case "progress":
		if inner := r.Data.value.Message.value; inner != nil {
			inner.Agent = cmp.Or(inner.Agent, r.Data.value.Agent)
			s.claudeRecord(inner)
		}
	default:
		return claudeBookkeeping.Has(r.Type)
	}
	return true
}

func (b claudeBlock) output(isDenied bool) Output {
	text := string(b.Content)
	if !b.IsError {
		return newOutput(text, text, Succeeded)
	}
	first, rest, _ := strings.Cut(text, "\n")
	if code, ok := numberAfter(first, "Exit code "); ok {
		return newOutput(text, rest, exitStatus(code))
	}
	// Older releases mark a denial only by what they tell the model.
	if isDenied || containsAny(first, "doesn't want to", "approval", "Permission to use", "Permission for this", "requested permissions") {
		return newOutput(text, "", Denied)
	}
	return newOutput(text, text, Failed)
}
