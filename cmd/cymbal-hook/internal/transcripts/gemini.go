package transcripts

import (
	"cmp"
	"path/filepath"
	"strings"
)

func readGemini(s *source) error {
	chats, parent := filepath.Dir(s.path), ""
	if filepath.Base(filepath.Dir(chats)) == "chats" { // a subagent, which has an id of its own
		chats, parent = filepath.Dir(chats), filepath.Base(chats)
	}
	root := readStart(filepath.Join(chats, "..", ".project_root"), startSize)
	s.enter(cmp.Or(parent, s.first.Get("sessionId").Str), strings.TrimSpace(root))
	return s.each(func(r value) bool {
		s.geminiRecord(r)
		// Those with a $ edit the history, and bring nothing new into it.
		return r.Get("id").Exists() && r.Get("type").Exists() || first(r, "sessionId $set $patch $rewindTo").Exists()
	})
}

func (s *source) geminiRecord(r value) {
	s.at(r.Get("id").Str, r.Get("timestamp"))
	s.usage("", sum(r.Get("tokens"), "input tool"), sum(r.Get("tokens"), "cached"), sum(r.Get("tokens"), "output thoughts"))
	if text := textOf(r.Get("content")); r.Get("type").Str == "user" && strings.HasPrefix(text, "<session_context>") {
		s.instructions(text)
	} else if r.Get("type").Str == "user" {
		_, context, _ := strings.Cut(text, "<hook_context>")
		context, _, _ = strings.Cut(context, "</hook_context>")
		s.context(context)
	}
	id, calls := r.Get("id").Str, r.Get("toolCalls")
	// The record is written again as each of its calls gets its result.
	for _, call := range calls.ForEach {
		s.call(call.Get("id").Str, call.Get("name").Str, call.Get("args").Raw)
	}
	for _, c := range calls.ForEach {
		if c.Get("result.0").Exists() {
			var all strings.Builder
			for _, part := range c.Get("result").ForEach {
				all.WriteString(textOf(part.Get("functionResponse.response.output")) + textOf(part.Get("functionResponse.response.error")))
			}
			text, context := cutGeminiContext(all.String())
			s.base.Record = id + c.Get("id").Str
			s.result(c.Get("id").Str, nil, geminiOutput(text, c.Get("status").Str))
			s.context(context)
		}
	}
}

// cutGeminiContext takes off what hooks added to the end of a result.
func cutGeminiContext(text string) (rest, context string) {
	const opening, closing = "\n\n<hook_context>", "</hook_context>"
	if i := strings.LastIndex(text, opening); i >= 0 && strings.HasSuffix(text, closing) {
		return text[:i], text[i+len(opening) : len(text)-len(closing)]
	}
	return text, ""
}

func geminiOutput(text, status string) Output {
	o := Output{Bytes: len(text), Text: strings.TrimPrefix(strings.TrimPrefix(text, "<untrusted_context>\n"), "Output: ")}
	switch line, _, _ := strings.Cut(text, "\n"); {
	case status == "cancelled", status == "error" && containsAny(line, "denied", "confirmation"):
		o.Status = Denied
	case status == "error":
		o.Status = Failed
	default: // a command that fails is a success of the tool's, with the code in the last lines
		const footerSize = 120
		o.Status = exitStatus(wordAfter(text[max(0, len(text)-footerSize):], "\nExit Code: "))
	}
	return o
}
