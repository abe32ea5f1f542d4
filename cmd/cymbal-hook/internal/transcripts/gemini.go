package transcripts

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

func gemini() host {
	return host{
		name: "gemini", folder: ".gemini", variable: "GEMINI_CLI_HOME", moved: ".gemini",
		stores: []string{"tmp"},
		isTranscript: func(name string) bool {
			return strings.Contains("/"+name, "/chats/") && (isJSONLines(name) || path.Ext(name) == ".json")
		},
		signs: "projectHash toolCalls $set",
		read:  readGemini,
	}
}

func readGemini(s *source) error {
	// A subagent's file is in chats/SESSION/, and has an id of its own.
	chats, parent := filepath.Dir(s.path), ""
	if filepath.Base(filepath.Dir(chats)) == "chats" {
		chats, parent = filepath.Dir(chats), filepath.Base(chats)
	}
	root, _ := os.ReadFile(filepath.Join(chats, "..", ".project_root"))
	s.in(parent, strings.TrimSpace(string(root)))
	start := func(id string) {
		if parent == "" {
			s.in(id, "")
		}
	}
	if s.isDocument { // as older releases wrote it
		return eachMessage(s, func(key, value string) {
			if key == "sessionId" {
				start(value)
			}
		}, s.geminiRecord)
	}
	return eachLine(s, func(r *geminiRecord) bool {
		start(r.Session)
		return s.geminiRecord(r)
	})
}

type geminiRecord struct {
	Session   string    `json:"sessionId"`
	ID        string    `json:"id"`
	Type      string    `json:"type"`
	Time      timestamp `json:"timestamp"`
	Content   text      `json:"content"`
	ToolCalls list[struct {
		ID     string         `json:"id"`
		Name   string         `json:"name"`
		Args   jsontext.Value `json:"args"`
		Status string         `json:"status"`
		Result list[maybe[struct {
			Function struct {
				Response struct {
					Output text `json:"output"`
					Error  text `json:"error"`
				} `json:"response"`
			} `json:"functionResponse"`
		}]] `json:"result"`
	}] `json:"toolCalls"`
	// These edit the history, and bring nothing new into it.
	Set    present `json:"$set"`
	Patch  present `json:"$patch"`
	Rewind present `json:"$rewindTo"`
}

func (s *source) geminiRecord(r *geminiRecord) bool {
	s.at(r.ID, r.Time.time)
	if r.Type == "user" && strings.HasPrefix(string(r.Content), "<session_context>") {
		s.instructions(string(r.Content))
	} else if r.Type == "user" {
		_, context, _ := strings.Cut(string(r.Content), "<hook_context>")
		context, _, _ = strings.Cut(context, "</hook_context>")
		s.context(context)
	}
	// The record is written again as each of its calls gets its result.
	for _, call := range r.ToolCalls {
		s.call(call.ID, call.Name, call.Args)
	}
	for _, call := range r.ToolCalls {
		var text string
		for _, part := range call.Result {
			text += string(part.value.Function.Response.Output + part.value.Function.Response.Error)
		}
		if len(call.Result) > 0 {
			text, context := cutGeminiContext(text)
			s.at(r.ID+call.ID, r.Time.time)
			s.result(call.ID, geminiOutput(text, call.Status))
			s.context(context)
		}
	}
	return r.ID != "" && r.Type != "" || r.Session != "" || bool(r.Set || r.Patch || r.Rewind)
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
	own := strings.TrimPrefix(strings.TrimPrefix(text, "<untrusted_context>\n"), "Output: ")
	own, _, _ = strings.Cut(own, "\nProcess Group PGID: ")
	own, _, _ = strings.Cut(own, "\n</untrusted_context>")
	switch first, _, _ := strings.Cut(text, "\n"); {
	case status == "cancelled", status == "error" && containsAny(first, "denied", "confirmation"):
		return newOutput(text, "", Denied)
	case status == "error":
		return newOutput(text, own, Failed)
	}
	// A command that fails is a success of the tool's, with the code in the last lines.
	const footerSize = 120
	code, _ := numberAfter(text[max(0, len(text)-footerSize):], "Exit Code: ")
	return newOutput(text, own, exitStatus(code))
}
