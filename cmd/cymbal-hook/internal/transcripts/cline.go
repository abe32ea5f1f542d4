package transcripts

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

func readCline(s *source) error {
	// The session's folder has a file of the same name that describes it.
	folder := filepath.Dir(s.path)
	about := gjson.Parse(readStart(filepath.Join(folder, filepath.Base(folder)+".json"), startSize))
	s.base.Agent = s.first.Get("sessionId").Str
	s.enter(cmp.Or(about.Get("session_id").Str, s.base.Agent), about.Get("cwd").Str)
	return s.each(func(m value) bool {
		s.at(m.Get("id").Str, m.Get("ts"))
		s.usage("", sum(m.Get("metrics"), "inputTokens"), sum(m.Get("metrics"), "cacheReadTokens"), sum(m.Get("metrics"), "outputTokens"))
		for _, b := range m.Get("content").ForEach {
			switch {
			case b.Get("type").Str == "tool_use":
				s.call(b.Get("id").Str, b.Get("name").Str, b.Get("input").Raw)
			case b.Get("type").Str == "tool_result":
				s.result(b.Get("tool_use_id").Str, nil, clineOutputs(b.Get("content"), b.Get("is_error").Bool())...)
			case m.Get("role").Str == "user" && strings.HasPrefix(b.Get("text").Str, "<hook_context"):
				_, context, _ := strings.Cut(b.Get("text").Str, ">\n")
				s.context(strings.TrimSuffix(context, "\n</hook_context>"))
			}
		}
		return m.Get("role").Exists()
	})
}

// clineOutputs reads a result, which has an answer for each command, file or query.
func clineOutputs(content value, isError bool) (outputs []Output) {
	if !content.IsArray() || !content.Get("0").IsObject() {
		text, status := cmp.Or(textOf(content), content.Raw), Succeeded
		if isError && containsAny(text, "approv", "denied", "rejected") {
			status = Denied
		} else if isError {
			status = Failed
		}
		return []Output{{Bytes: len(text), Text: text, Status: status}}
	}
	for _, answer := range content.ForEach {
		failure := answer.Get("error").Str
		text, status := cmp.Or(textOf(first(answer, "result text")), failure), exitStatus(wordAfter(failure, "Command exited with code "))
		if status == Succeeded && (isError || answer.Get("success").Type == gjson.False) {
			status = Failed
		}
		outputs = append(outputs, Output{Bytes: len(text), Text: text, Status: status})
	}
	return outputs
}
