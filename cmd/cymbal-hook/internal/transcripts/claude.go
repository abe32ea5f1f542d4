package transcripts

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

func readClaude(s *source) error { return s.each(s.claudeRecord) }

// claudeBookkeeping are the records that hold nothing for us, or only repeat another.
const claudeBookkeeping wordlist.List = `agent-color agent-name agent-setting ai-title api-request api-request-blob
	api-request-route api-request-shape atis-latch bridge-session call-started cost-state custom-title file-history-delta
	file-history-snapshot last-prompt mode permission-mode pr-link progress queue-operation summary system tag tools-used worktree-state`

func (s *source) claudeRecord(record value) bool {
	r := record.Map()
	s.base.Agent = r["agentId"].Str
	if r["type"].Str == "progress" && r["data"].Get("message").IsObject() { // older releases wrap a subagent's records
		s.base.Agent, r = r["data"].Get("agentId").Str, r["data"].Get("message").Map()
	}
	s.at(r["uuid"].Str, r["timestamp"])
	s.enter(r["sessionId"].Str, r["cwd"].Str)
	switch r["type"].Str {
	case "assistant", "user":
		message := r["message"].Map()
		u := message["usage"]
		s.usage(message["id"].Str, sum(u, "input_tokens cache_creation_input_tokens cache_read_input_tokens"),
			sum(u, "cache_read_input_tokens"), sum(u, "output_tokens"))
		for _, block := range message["content"].ForEach {
			switch b := block.Map(); b["type"].Str {
			case "tool_use":
				s.call(b["id"].Str, b["name"].Str, b["input"].Raw)
			case "tool_result":
				s.result(b["tool_use_id"].Str, nil, claudeOutput(textOf(b["content"]), b["is_error"].Bool(), r["toolDenialKind"].Str != ""))
			}
		}
	case "attachment":
		paths := map[string]string{"hook_additional_context": "content", "instructions": "files.#.content"}
		for _, text := range first(r["attachment"], paths[r["attachment"].Get("type").Str]).ForEach {
			s.context(textOf(text))
		}
	default:
		return claudeBookkeeping.Has(r["type"].Str)
	}
	return true
}

func claudeOutput(text string, isError, isDenied bool) Output {
	o := Output{Bytes: len(text), Text: text}
	switch line, _, _ := strings.Cut(text, "\n"); {
	case strings.HasPrefix(line, "Command running in background with ID: "):
		o.Status, o.Job = Running, wordAfter(line, "ID: ")
	case strings.HasPrefix(line, "<retrieval_status>") && strings.Contains(text, "<status>running</status>"):
		o.Status = Running
	case !isError:
	case strings.HasPrefix(line, "Exit code "):
		o.Status = exitStatus(wordAfter(line, "Exit code "))
	// Older releases mark a denial only by what they tell the model.
	case isDenied || containsAny(line, "doesn't want to", "approval", "Permission to use", "Permission for this", "requested permissions"):
		o.Status = Denied
	default:
		o.Status = Failed
	}
	return o
}
