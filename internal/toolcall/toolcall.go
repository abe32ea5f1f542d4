// Package toolcall reads the arguments of a host's shell, grep or glob tool.
package toolcall

import (
	"encoding/json"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// What hosts call their tools, in lower case.
const (
	shellTools wordlist.List = `bash shell run terminal exec_command execute_command local_shell run_command
		run_commands run_shell_command run_terminal_cmd`
	grepTools wordlist.List = "grep rg grep_search search_codebase search_file_content search_files"
	globTools wordlist.List = "glob"
)

const (
	// maxInput holds the longest line that is read, with every byte escaped.
	maxInput = 2 << 20
	maxCalls = 32
)

// Calls returns the calls in a tool's JSON arguments, or nil for any other tool.
// Their Dir is left for the caller to set.
func Calls(tool string, input []byte) []nudge.Call {
	name := strings.ToLower(tool)
	if !shellTools.Has(name) && !grepTools.Has(name) && !globTools.Has(name) {
		return nil
	}
	if len(input) > maxInput {
		return []nudge.Call{{Line: string(input)}} // for the analyzer to name the limit
	}
	var args arguments
	_ = json.Unmarshal(unwrap(input), &args) // what is malformed stays empty
	if shellTools.Has(name) {
		return args.commands()
	}
	return args.searches(tool, globTools.Has(name))
}

// arguments are a map because hosts disagree on the type of nearly every one, and
// because a struct costs the decoder more to set up than the rest of a call takes.
type arguments map[string]any

// unwrap returns JSON that was sent inside a string, or else data as it is.
func unwrap(data []byte) []byte {
	var inner string
	if len(data) > 0 && data[0] == '"' && json.Unmarshal(data, &inner) == nil {
		return []byte(inner)
	}
	return data
}

// first returns the first of some synonyms that is set.
func (a arguments) first(keys ...string) any {
	for _, key := range keys {
		if value := a[key]; value != nil && value != "" {
			return value
		}
	}
	return nil
}

func (a arguments) text(keys ...string) string {
	text, _ := a.first(keys...).(string)
	return text
}

func (a arguments) isOn(keys ...string) bool {
	for _, key := range keys {
		switch a[key] {
		case nil, false, 0.0, "", "0", "false":
		default:
			return true
		}
	}
	return false
}

// list reads an array, an array inside a string, or a single value.
func list(value any) (items []any) {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		return value
	case string:
		if strings.HasPrefix(value, "[") && json.Unmarshal([]byte(value), &items) == nil {
			return items
		}
	}
	return []any{value}
}

func texts(value any) (out []string) {
	for _, item := range list(value) {
		if text, ok := item.(string); ok {
			out = append(out, text)
		}
	}
	return out
}

func (a arguments) commands() (calls []nudge.Call) {
	commands := list(a["commands"])
	if commands == nil {
		commands = []any{map[string]any(a)}
	}
	if len(commands) > maxCalls {
		return nil
	}
	workdir := a.text("workdir", "cwd", "working_directory", "dir_path", "directory")
	for _, command := range commands {
		call := nudge.Call{Workdir: workdir}
		var rest []string
		if object, ok := command.(map[string]any); ok {
			command, rest = arguments(object).first("command", "cmd"), texts(object["args"])
		}
		if line, ok := command.(string); ok && len(rest) == 0 {
			call.Line = line
		} else if call.Argv = append(texts(command), rest...); len(call.Argv) == 1 {
			call.Line, call.Argv = call.Argv[0], nil
		}
		calls = append(calls, call)
	}
	return calls
}

func (a arguments) searches(tool string, byName bool) (calls []nudge.Call) {
	search := nudge.Search{
		Tool:        tool,
		Paths:       texts(a.first("path", "paths", "dir_path", "file_path", "target_directory")),
		Globs:       globs(texts(a.first("glob", "include", "include_pattern", "file_pattern"))),
		Types:       texts(a.first("type")),
		WithContext: a.isOn("-A", "-C", "context", "after"),
		CountOnly:   a.text("output_mode") == "count",
	}
	if byName {
		search.Syntax = nudge.Glob
	} else if a.isOn("literal", "fixed_strings") {
		search.Syntax = nudge.Fixed
	}
	patterns := texts(a["queries"])
	if patterns == nil {
		patterns = []string{a.text("pattern", "glob_pattern", "regex", "query")}
	}
	for _, pattern := range patterns[:min(len(patterns), maxCalls)] {
		one := search
		one.Patterns = []string{pattern}
		calls = append(calls, nudge.Call{Search: &one})
	}
	return calls
}

// globs splits filters as Claude Code does: at spaces, and at commas outside braces.
// Models sometimes add the quotes that a shell would need.
func globs(filters []string) (out []string) {
	for _, filter := range filters {
		for field := range strings.FieldsSeq(strings.Trim(filter, `"'`)) {
			if strings.Contains(field, "{") {
				out = append(out, field)
			} else {
				out = append(out, strings.Split(field, ",")...)
			}
		}
	}
	return out
}
