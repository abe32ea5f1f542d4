package transcripts

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func cline() host {
	return host{
		name: "cline", folder: ".cline", variable: "CLINE_DIR",
		stores:       []string{"data/sessions"},
		isTranscript: func(path string) bool { return strings.HasSuffix(path, ".messages.json") },
		signs:        "messages",
		omitsRules:   true,
		read:         readCline,
	}
}

func readCline(s *source) error {
	// The session's folder has a file of the same name that describes it.
	folder := filepath.Dir(s.path)
	if file, err := os.Open(filepath.Join(folder, filepath.Base(folder)+".json")); err == nil {
		var about struct {
			Session string `json:"session_id"`
			Dir     string `json:"cwd"`
		}
		_ = json.UnmarshalRead(io.LimitReader(file, maxRecord), &about, lenient()) // only the directory is lost
		file.Close()
		s.in(about.Session, about.Dir)
	}
	return eachMessage(s, func(key, value string) {
		if key == "sessionId" {
			if s.base.Agent = value; s.base.Session == s.path {
				s.in(value, "")
			}
		}
	}, s.clineMessage)
}

type clineMessage struct {
	ID      string    `json:"id"`
	Role    string    `json:"role"`
	Time    timestamp `json:"ts"`
	Content list[struct {
		Type    string         `json:"type"`
		Text    text           `json:"text"`
		ID      string         `json:"id"`
		Name    string         `json:"name"`
		Input   jsontext.Value `json:"input"`
		CallID  string         `json:"tool_use_id"`
		Content jsontext.Value `json:"content"`
		IsError bool           `json:"is_error"`
	}] `json:"content"`
}

func (s *source) clineMessage(m *clineMessage) bool {
	s.at(m.ID, m.Time.time)
	for _, block := range m.Content {
		switch {
		case block.Type == "tool_use":
			s.call(block.ID, block.Name, block.Input)
		case block.Type == "tool_result":
			s.result(block.CallID, clineOutputs(block.Content, block.IsError)...)
		case m.Role == "user" && strings.HasPrefix(string(block.Text), "<hook_context"):
			_, context, _ := strings.Cut(string(block.Text), ">\n")
			s.context(strings.TrimSuffix(context, "\n</hook_context>"))
		}
	}
	return m.Role != ""
}

// clineOutputs reads a result, which has an answer for each command, file or query.
func clineOutputs(content jsontext.Value, isError bool) (outputs []Output) {
	var answers list[struct {
		Text    text   `json:"text"`
		Result  text   `json:"result"`
		Error   string `json:"error"`
		Success *bool  `json:"success"`
	}]
	if json.Unmarshal(content, &answers, lenient()) != nil || len(answers) == 0 {
		var whole text
		_ = json.Unmarshal(content, &whole, lenient()) // no content measures nothing
		text, status := cmp.Or(string(whole), string(content)), Succeeded
		if isError && containsAny(text, "approv", "denied", "rejected") {
			status = Denied
		} else if isError {
			status = Failed
		}
		return []Output{newOutput(text, text, status)}
	}
	for _, answer := range answers {
		text, status := cmp.Or(string(answer.Result+answer.Text), answer.Error), Succeeded
		if code, err := strconv.Atoi(strings.TrimPrefix(answer.Error, "Command exited with code ")); err == nil {
			status = exitStatus(code)
		} else if isError || answer.Success != nil && !*answer.Success {
			status = Failed
		}
		outputs = append(outputs, newOutput(text, strings.TrimPrefix(text, "[stderr]\n"), status))
	}
	return outputs
}
