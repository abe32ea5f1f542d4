package agentsdk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
)

// NoteKey is the key of the note in a structured result.
const NoteKey = "cymbal_note"

// A Noted is a tool's result with a note beside it.
type Noted struct {
	Result any
	Note   string
}

// MarshalJSON writes the result's own object with one more key, [NoteKey]. A result
// that is no object goes under "result".
func (n Noted) MarshalJSON() ([]byte, error) {
	result, err := json.Marshal(n.Result)
	if err != nil {
		return nil, err
	}
	note, _ := json.Marshal(n.Note) // a string always encodes
	members := fmt.Appendf(nil, `"result":%s,`, result)
	if string(result) == "{}" {
		members = nil
	} else if isObject(result) && !bytes.Contains(result, []byte(`"`+NoteKey+`":`)) {
		members = fmt.Appendf(nil, "%s,", result[1:len(result)-1])
	}
	return fmt.Appendf(nil, `{%s"%s":%s}`, members, NoteKey, note), nil
}

// String writes the result as package fmt would, and then the note.
func (n Noted) String() string { return appendParagraph(fmt.Sprint(n.Result), n.Note) }

func withNote(result any, note string) any {
	switch r := result.(type) {
	case string:
		return appendParagraph(r, note)
	case []byte:
		return []byte(appendParagraph(string(r), note))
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

func isObject(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) && json.Valid(data)
}
