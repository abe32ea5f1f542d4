package formats

import (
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
	p.Calls, _ = calls(r.tool(p.sender, tool), parse(input), value{})
	p.DefaultDir(dir)
	return p.Calls
}

// tool looks a name up in r.Tools, and then among the hosts' tools.
func (r Reader) tool(sender *protocol.Host, name string) protocol.Tool {
	if kind, ok := r.Tools[name]; ok {
		return protocol.Tool{Name: name, Kind: kind}
	}
	return protocol.FindTool(sender, name)
}

// calls reads one use of a tool. The output may be empty.
func calls(tool protocol.Tool, input, output value) ([]nudge.Call, error) {
	if tool.Kind == "" {
		return nil, nil
	}
	if len(input.Raw) > maxArguments {
		return nil, errArguments
	}
	args := object(unwrap(input).Map())
	switch tool.Kind {
	case ShellTool, PowerShellTool:
		return args.each("commands", "command", func(item object) (nudge.Call, bool) { return args.command(item, tool), true })
	case GrepTool, GlobTool:
		search := args.search(tool)
		return args.each("queries", "pattern", func(item object) (nudge.Call, bool) {
			one := search
			one.Patterns = []string{item.text("pattern glob_pattern regex query")}
			return nudge.Call{Search: &one}, true
		})
	case ReadTool:
		if args.hasUnknownNumber() {
			return nil, nil
		}
		return args.each("files", "path", func(item object) (nudge.Call, bool) { return item.readFile(tool, output) })
	}
	return nil, nil
}

// each makes a call of each item in a list of commands, patterns or files. An item that is no
// object is the argument that bareKey names. A tool without the list has one item: its own arguments.
func (o object) each(listKey wordlist.List, bareKey string, read func(item object) (nudge.Call, bool)) (calls []nudge.Call, err error) {
	list := unwrap(o.first(listKey)).Array()
	if len(list) > maxItems {
		return nil, errArguments
	}
	var items []object
	for _, v := range list {
		if v.IsObject() {
			items = append(items, v.Map())
		} else {
			items = append(items, object{bareKey: v})
		}
	}
	if !o.first(listKey).Exists() {
		items = []object{o}
	}
	for _, item := range items {
		if call, ok := read(item); ok {
			calls = append(calls, call)
		}
	}
	return calls, nil
}

// command reads an item that has a line or an argv.
func (o object) command(item object, tool protocol.Tool) nudge.Call {
	call := nudge.Call{Workdir: o.text("workdir cwd working_directory dir_path directory")}
	if tool.Kind == PowerShellTool {
		call.Dialect = shellparse.PowerShell
	}
	line, words := item.text("command cmd"), item.texts("args")
	if line != "" && len(words) == 0 {
		call.Line = line
	} else if argv := append(item.texts("command cmd"), words...); len(argv) == 1 {
		call.Line = argv[0]
	} else {
		call.Argv = argv
	}
	return call
}

// search reads all of a grep or glob tool's arguments but its patterns.
func (o object) search(tool protocol.Tool) nudge.Search {
	search := nudge.Search{
		Tool:        tool.Name,
		Paths:       o.texts("path paths dir_path file_path target_directory"),
		Globs:       globs(o.texts("glob include include_pattern includePattern file_pattern")),
		Types:       o.texts("type"),
		WithContext: o.isOn("-A -C context after"),
		CountOnly:   o.text("output_mode") == "count",
	}
	if tool.Kind == GlobTool {
		search.Syntax = nudge.Glob
	} else if o.isOn("literal fixed_strings") || o.first("isRegexp").Exists() && !o.isOn("isRegexp") {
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
