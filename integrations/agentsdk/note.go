package agentsdk

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// NoteKey is the key of the note in a structured result.
const NoteKey = "cymbal_note"

// A Noted is a tool's result with a note beside it.
type Noted struct {
	Result any
	Note   string
}

// MarshalJSON writes the result's own object with one more key, [NoteKey]. A result
// that is no object, or has that key, goes under "result".
func (n Noted) MarshalJSON() ([]byte, error) {
	result, err := json.Marshal(n.Result)
	if err != nil {
		return nil, err
	}
	merged, err := jsonv2.Marshal(struct {
		Members jsontext.Value `json:",embed"`
		Note    string         `json:"cymbal_note"`
	}{result, n.Note})
	if err == nil && jsontext.Value(result).Kind() == '{' {
		return merged, nil
	}
	return json.Marshal(struct {
		Result json.RawMessage `json:"result"`
		Note   string          `json:"cymbal_note"`
	}{result, n.Note})
}

// String writes the result as package fmt would, and then the note.
func (n Noted) String() string { return appendParagraph(fmt.Sprint(n.Result), n.Note) }

func withNote(result any, note string) any {
	switch r := result.(type) {
	case string:
		return addToText(r, note)
	case []byte:
		return []byte(addToText(string(r), note))
	case map[string]any:
		if _, taken := r[NoteKey]; !taken && r != nil {
			r = maps.Clone(r)
			r[NoteKey] = note
			return r
		}
	}
	return Noted{result, note}
}

func appendParagraph(text, paragraph string) string {
	switch {
	case text == "":
		return paragraph
	case strings.HasSuffix(text, "\n"):
		return text + "\n" + paragraph
	}
	return text + "\n\n" + paragraph
}

// addToText keeps JSON valid. A bare number or word is more likely a program's output.
func addToText(text, note string) string {
	if kind := jsontext.Value(text).Kind(); kind == '{' || kind == '[' {
		if noted, err := (Noted{json.RawMessage(text), note}).MarshalJSON(); err == nil {
			return string(noted)
		}
	}
	return appendParagraph(text, note)
}
