package transcripts

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

func readCodex(s *source) error { return s.each((&codexSource{source: s}).record) }

// codexBookkeeping are the records that hold nothing for us, or only repeat another.
const codexBookkeeping wordlist.List = "compacted world_state"

type codexSource struct {
	*source
	firstTurn       string
	hasUsageRecords bool

	// Codex's current models call no shell tool themselves. They write a script that does,
	// and get what the script prints. Its commands are recorded one by one as they end.
	script  string // the id of the call that started the script, or that waits for it
	ran     []Call
	outputs []Output
}

func (s *codexSource) record(r value) bool {
	p := r.Get("payload")
	s.at("", r.Get("timestamp"))
	switch kind := r.Get("type").Str; kind {
	case "session_meta":
		if s.base.Agent == "" { // in a fork, the parent's record follows the fork's own
			s.enter(first(p, "session_id source.subagent.thread_spawn.parent_thread_id id").Str, p.Get("cwd").Str)
			s.base.Agent = p.Get("id").Str
		}
	case "turn_context":
		s.enter("", p.Get("cwd").Str)
		s.firstTurn = cmp.Or(s.firstTurn, p.Get("turn_id").Str)
	case "response_item":
		s.item(p.Map())
	case "token_usage_record":
		s.hasUsageRecords = true
		s.count(p.Get("response_id").Str, p.Get("usage"))
	case "event_msg":
		if kind := p.Get("type").Str; kind == "token_count" && !s.hasUsageRecords {
			s.runningCount(p.Get("info.total_token_usage").Raw, p.Get("info.last_token_usage"))
		} else if s.script != "" && p.Get("item.type").Str == "CommandExecution" {
			s.addCommand(p.Get("item"))
		}
	default:
		return codexBookkeeping.Has(kind)
	}
	return true
}

func (s *codexSource) count(id string, u value) {
	s.usage(id, sum(u, "input_tokens"), sum(u, "cached_input_tokens"), sum(u, "output_tokens"))
}

// runningCount reads what older releases have in place of usage records. They repeat it
// until the total moves, and only a first response's total could be another session's too.
func (s *codexSource) runningCount(total string, last value) {
	if total == last.Raw {
		total += s.firstTurn
	}
	s.count(total, last)
}

func (s *codexSource) item(p map[string]value) {
	// A fork copies its parent's records under new times, but keeps these ids.
	s.base.Record = cmp.Or(p["internal_chat_message_metadata_passthrough"].Get("turn_id").Str+p["id"].Str, s.base.Record)
	switch id, name := p["call_id"].Str, p["name"].Str; p["type"].Str {
	case "function_call", "custom_tool_call":
		s.script = ""
		if name == "exec" || name == "wait" {
			s.script = id
		}
		s.call(id, name, p["arguments"].Str)
	case "local_shell_call":
		s.call(id, "local_shell", p["action"].Raw)
	case "function_call_output", "custom_tool_call_output":
		if text := textOf(p["output"]); id == s.script && len(s.ran) > 0 {
			s.finishScript(len(text))
		} else {
			s.result(id, nil, codexOutput(text))
		}
	case "message":
		for _, part := range p["content"].ForEach {
			if text := textOf(part); p["role"].Str == "developer" || strings.HasPrefix(text, "# AGENTS.md instructions") {
				s.context(text)
			}
		}
	}
}

func (s *codexSource) addCommand(c value) {
	dir := c.Get("cwd").Str
	if address, err := url.Parse(dir); err == nil && address.Scheme == "file" {
		dir = paths.FromURL(address.Path)
	}
	o := Output{Text: c.Get("aggregated_output").Str, Status: exitStatus(c.Get("exit_code").String())}
	if c.Get("status").Str == "declined" {
		o.Status = Denied
	}
	input, _ := json.Marshal(map[string]any{"command": c.Get("command").Value(), "workdir": dir}) // or else it has no kind
	s.ran = append(s.ran, Call{Tool: "local_shell", Input: string(input)})
	s.outputs = append(s.outputs, o)
}

// finishScript divides the bytes that the script printed between its commands, in
// proportion to their own output. The script may have cut that short, or added to it.
func (s *codexSource) finishScript(bytes int) {
	var weights []int
	for _, o := range s.outputs {
		weights = append(weights, len(o.Text))
	}
	for i, part := range Divide(bytes, weights) {
		s.outputs[i].Bytes = part
	}
	s.result(s.script, s.ran, s.outputs...)
	s.ran, s.outputs = nil, nil
}

// codexOutput reads the status from the heading that Codex puts before a command's
// output, or from the JSON that older releases wrap it in.
func codexOutput(text string) Output {
	o := Output{Bytes: len(text), Text: text}
	line, _, _ := strings.Cut(text, "\n")
	heading, own, hasHeading := strings.Cut(text, "\nOutput:\n")
	switch code := cmp.Or(wordAfter(heading, "Process exited with code "), wordAfter(heading, "Exit code: ")); {
	case strings.HasPrefix(text, `{"output":`):
		o.Text, o.Status = gjson.Get(text, "output").Str, exitStatus(gjson.Get(text, "metadata.exit_code").String())
	case hasHeading && code != "":
		o.Text, o.Status = own, exitStatus(code)
	case hasHeading:
		o.Text, o.Status, o.Job = own, Running, wordAfter(heading, "Process running with session ID ")
	case !strings.HasPrefix(line, "exec") && !strings.HasPrefix(line, "aborted") && !strings.HasPrefix(line, "approval policy"):
	case containsAny(line, "ejected", "by user", "approval policy"):
		o.Status = Denied
	default:
		o.Status = Failed
	}
	return o
}
