package agentsdk

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
)

// Names are what a tool calls its arguments in JSON. Set those that differ from the usual ones.
type Names struct {
	Command, Workdir string
	Pattern, Glob    string
	Path             string
	// A read's lines count from 1. It has either a last line or a limit on their number.
	FirstLine, LastLine, Limit string
}

// usual returns the usual name for an argument, or "" if n doesn't have it. As in package
// json, letter case doesn't count.
func (n Names) usual(name string) string {
	for own, usual := range map[string]string{
		n.Command: "command", n.Workdir: "workdir", n.Pattern: "pattern", n.Glob: "glob", n.Path: "path",
		n.FirstLine: "start_line", n.LastLine: "end_line", n.Limit: "limit",
	} {
		if strings.EqualFold(own, name) {
			return usual
		}
	}
	return ""
}

// usualArguments returns a handler's arguments as a JSON object with the usual names.
func usualArguments(kind formats.ToolKind, args any, names []Names) []byte {
	data, _ := json.Marshal(args) // what has no JSON form is no search
	var text string
	if raw, isBytes := args.([]byte); isBytes {
		data, text = raw, string(raw)
	} else if json.Unmarshal(data, &text) == nil {
		data = []byte(text)
	}
	var given map[string]any
	usual := map[string]any{}
	if json.Unmarshal(data, &given) != nil {
		usual[map[formats.ToolKind]string{Shell: "command", PowerShell: "command", Grep: "pattern", Glob: "pattern", Read: "path"}[kind]] = text
	}
	for name, value := range given {
		if name == "" {
			continue
		}
		key := strings.ToLower(name[:1]) + name[1:] // as for a struct without tags
		for _, n := range names {
			key = cmp.Or(n.usual(name), key)
		}
		usual[key] = value
	}
	data, _ = json.Marshal(usual)
	return data
}
