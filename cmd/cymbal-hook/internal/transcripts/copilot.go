package transcripts

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

func readCopilot(s *source) error { return s.each((&copilotSource{source: s}).record) }

// copilotFamilies are what the known kinds of record are called, up to the dot.
const copilotFamilies wordlist.List = "abort assistant hook model permission session skill subagent system tool user"

type copilotSource struct {
	*source
	counted Tokens // those that have been emitted
}

func (s *copilotSource) record(r value) bool {
	s.at(r.Get("id").Str, r.Get("timestamp"))
	s.base.Agent = r.Get("agentId").Str
	kind, d := r.Get("type").Str, r.Get("data")
	switch kind {
	case "session.start", "session.resume", "session.context_changed":
		s.enter(d.Get("sessionId").Str, first(d, "context.cwd cwd").Str)
	case "system.message":
		s.instructions(textOf(d.Get("content")))
	case "hook.end":
		s.context(textOf(d.Get("output.additionalContext")))
	case "tool.execution_start":
		s.call(d.Get("toolCallId").Str, d.Get("toolName").Str, d.Get("arguments").Raw)
	case "tool.execution_complete":
		s.result(d.Get("toolCallId").Str, nil, copilotOutput(d))
	case "session.usage_record":
		t := copilotTokens(d)
		s.counted = s.counted.Plus(t)
		s.usage("", t.Fresh+t.Cached, t.Cached, t.Output)
	case "session.shutdown": // older releases have only these totals, which go on after a resume
		var total Tokens
		for _, model := range d.Get("modelMetrics").ForEach {
			total = total.Plus(copilotTokens(model))
		}
		e := s.base
		e.Usage = &Usage{ID: e.Record, Tokens: total.Beyond(s.counted)}
		s.counted = s.counted.Plus(e.Usage.Tokens)
		s.emit(e)
	}
	family, _, _ := strings.Cut(kind, ".")
	return copilotFamilies.Has(family)
}

func copilotTokens(v value) Tokens {
	cached := sum(v, "usage.cacheReadTokens")
	return Tokens{Fresh: max(0, sum(v, "usage.inputTokens")-cached), Cached: cached, Output: sum(v, "usage.outputTokens")}
}

func copilotOutput(d value) Output {
	text := textOf(first(d, "result.content error.message"))
	// The end of a result may repeat a hook's record.
	if end := strings.LastIndex(text, " Additional guidance from postToolUse hooks:\n"); end >= 0 {
		if start := strings.LastIndex(text[:end], "\n\nTool \""); start >= 0 && !strings.Contains(text[start+2:end], "\n") {
			text = text[:start]
		}
	}
	o := Output{Bytes: len(text), Text: text, Status: exitStatus(d.Get("shellExecution.exitCode").String())}
	switch code, footer := d.Get("error.code").Str, text[strings.LastIndexByte(text, '\n')+1:]; {
	case code == "denied" || code == "rejected":
		o.Status = Denied
	case !d.Get("success").Bool():
		o.Status = Failed
	case strings.HasPrefix(footer, "<command ") && containsAny(footer, "started in background", "is still running"):
		o.Status, o.Job = Running, wordAfter(footer, "shellId: ")
	}
	return o
}
