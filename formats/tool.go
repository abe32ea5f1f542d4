package formats

import (
	"cmp"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A ToolKind says what a tool does, and so what its arguments are called. Each kind
// takes the names that any host has for them, of which the comments give the usual ones.
type ToolKind = protocol.Kind

// The kinds of tool.
const (
	ShellTool      ToolKind = protocol.Shell      // command (a line or an argv) or commands; workdir
	PowerShellTool ToolKind = protocol.PowerShell // the same, in PowerShell
	GrepTool       ToolKind = protocol.Grep       // pattern; path, glob, type
	GlobTool       ToolKind = protocol.Glob       // pattern; path
	ReadTool       ToolKind = protocol.Read       // path; offset (from 1) and limit, or start_line and end_line
)

// Calls returns the calls that an agent in dir made with a tool, as a payload would
// have them. It is for calls that come another way, such as from a transcript. Arguments
// that are malformed or past a limit give no calls. A [ToolKind] is a tool's name too.
func (r Reader) Calls(dir, tool string, input []byte) []nudge.Call {
	p := Payload{sender: r.Format.host(), tool: tool}
	p.Calls, _ = calls(r.tool(p.sender, tool), input, nil)
	p.DefaultDir(dir)
	return p.Calls
}

// tool looks a name up: in r.Tools, then among the sender's tools, then among every
// host's. The tool that it returns has the name as it was sent, and no kind if it is unknown.
func (r Reader) tool(sender *protocol.Host, name string) protocol.Tool {
	if kind, ok := r.Tools[name]; ok {
		return protocol.Tool{Name: name, Kind: kind}
	}
	tool := protocol.FindTool(sender, name)
	tool.Name = name
	return tool
}

// calls reads one use of a tool. The output may be nil.
func calls(tool protocol.Tool, input, output []byte) ([]nudge.Call, error) {
	if tool.Kind == "" {
		return nil, nil
	}
	if len(input) > maxValue {
		return nil, errLongValue
	}
	args := decodeArguments(input)
	switch tool.Kind {
	case ShellTool:
		return args.each("commands", func(item any) (nudge.Call, bool) { return args.command(item, shellparse.Bash), true })
	case PowerShellTool:
		return args.each("commands", func(item any) (nudge.Call, bool) { return args.command(item, shellparse.PowerShell), true })
	case GrepTool, GlobTool:
		search := args.search(tool)
		return args.each("queries", func(item any) (nudge.Call, bool) {
			one := search
			one.Patterns = []string{textIn(item, "pattern glob_pattern regex query")}
			return nudge.Call{Search: &one}, true
		})
	case ReadTool:
		if hasUnknownNumber(map[string]any(args)) {
			return nil, nil
		}
		result := decodeArguments(output)
		return args.each("files", func(item any) (nudge.Call, bool) { return readFile(item, tool, result) })
	}
	return nil, nil
}

// each makes a call of each item in a list of commands, patterns or files. A tool that has no
// such list takes one, whose arguments are its own.
func (a arguments) each(key wordlist.List, read func(item any) (nudge.Call, bool)) (calls []nudge.Call, err error) {
	items := list(a.first(key))
	if items == nil {
		items = []any{map[string]any(a)}
	} else if len(items) > maxItems {
		return nil, errManyItems
	}
	for _, item := range items {
		if call, ok := read(item); ok {
			calls = append(calls, call)
		}
	}
	return calls, nil
}

// textIn returns an item that is a string, or an argument of one that is an object.
func textIn(item any, keys wordlist.List) string {
	text, _ := item.(string)
	object, _ := item.(map[string]any)
	return cmp.Or(text, arguments(object).text(keys))
}

// command reads a line, an argv, or an object that has either.
func (a arguments) command(item any, dialect shellparse.Dialect) nudge.Call {
	call := nudge.Call{Workdir: a.text("workdir cwd working_directory dir_path directory"), Dialect: dialect}
	var words []string
	if object, ok := item.(map[string]any); ok {
		item, words = arguments(object).first("command cmd"), arguments(object).texts("args")
	}
	argv := append(texts(item), words...)
	switch line, isLine := item.(string); {
	case isLine && len(words) == 0:
		call.Line = line
	case len(argv) == 1:
		call.Line = argv[0]
	default:
		call.Argv = argv
	}
	return call
}

// search reads all of a grep or glob tool's arguments but its patterns.
func (a arguments) search(tool protocol.Tool) nudge.Search {
	search := nudge.Search{
		Tool:        tool.Name,
		Paths:       a.texts("path paths dir_path file_path target_directory"),
		Globs:       globs(a.texts("glob include include_pattern includePattern file_pattern")),
		Types:       a.texts("type"),
		WithContext: a.isOn("-A -C context after"),
		CountOnly:   a.text("output_mode") == "count",
	}
	if tool.Kind == GlobTool {
		search.Syntax = nudge.Glob
	} else if a.isOn("literal fixed_strings") || a.first("isRegexp") != nil && !a.isOn("isRegexp") {
		search.Syntax = nudge.Fixed
	}
	return search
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
