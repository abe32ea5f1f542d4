package formats

import (
	"errors"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A ToolKind says what a tool does, and so what its arguments are called. Each kind
// takes the names that any host has for them, of which the comments give the usual ones.
type ToolKind string

// The kinds of tool.
const (
	ShellTool      = ToolKind(protocol.Shell)      // command (a line or an argv) or commands; workdir
	PowerShellTool = ToolKind(protocol.PowerShell) // the same, in PowerShell
	GrepTool       = ToolKind(protocol.Grep)       // pattern; path, glob, type
	GlobTool       = ToolKind(protocol.Glob)       // pattern; path
	ReadTool       = ToolKind(protocol.Read)       // path; offset (from 1) and limit, or start_line and end_line
)

// Calls returns the calls in the JSON arguments of a tool of this kind, whatever its
// name. Their Dir is left for the caller to set. Arguments that are malformed or past
// a limit give no calls.
func (k ToolKind) Calls(tool string, input []byte) []nudge.Call {
	found, _ := calls(protocol.Tool{Name: tool, Kind: protocol.Kind(k)}, input, nil)
	return found
}

// Kind returns the kind of a tool, or "" if it is none that searches or reads.
func (r Reader) Kind(tool string) ToolKind {
	t, _ := r.tool(r.Format.host(), tool)
	return ToolKind(t.Kind)
}

// Calls returns the calls that an agent in dir made with a tool, as a payload would
// have them. It is for calls that come another way, such as from a transcript.
func (r Reader) Calls(dir, tool string, input []byte) []nudge.Call {
	p := Payload{sender: r.Format.host(), tool: tool}
	if t, ok := r.tool(p.sender, tool); ok {
		p.Calls, _ = calls(t, input, nil)
	}
	p.DefaultDir(dir)
	return p.Calls
}

// tool looks a name up: in r.Tools, then among the sender's tools, then among every
// host's. The tool that it returns has the name as it was sent.
func (r Reader) tool(sender *protocol.Host, name string) (protocol.Tool, bool) {
	if kind, ok := r.Tools[name]; ok {
		return protocol.Tool{Name: name, Kind: protocol.Kind(kind)}, kind != ""
	}
	var found protocol.Tool
	search := func(tools []protocol.Tool) {
		for i := 0; i < len(tools) && found.Kind == ""; i++ {
			if strings.EqualFold(tools[i].Name, name) {
				found = tools[i]
			}
		}
	}
	if sender != nil {
		search(sender.Tools)
	}
	for i := range protocol.Hosts {
		search(protocol.Hosts[i].Tools)
		search(protocol.Hosts[i].OtherTools)
	}
	search(protocol.CommonTools)
	found.Name = name
	return found, found.Kind != ""
}

const (
	// maxCalls bounds the commands, patterns or files in one use of a tool.
	maxCalls = 32
	// maxBatch bounds several commands together, in bytes.
	maxBatch = 64 << 10
	// maxScope bounds the paths, globs and types of its searches together, in bytes.
	maxScope = 16 << 10
)

var (
	errLargeBatch = errors.New("past a limit: the tool runs more than 32 commands, or several with more than 64 KiB")
	errLargeScope = errors.New("past a limit: the search has more than 16 KiB of paths and globs")
)

// calls reads one use of a tool. The output may be nil.
func calls(tool protocol.Tool, input, output []byte) ([]nudge.Call, error) {
	args, err := decodeArguments(input)
	if err != nil {
		return nil, err
	}
	switch tool.Kind {
	case protocol.Shell:
		return args.commands(shellparse.Bash)
	case protocol.PowerShell:
		return args.commands(shellparse.PowerShell)
	case protocol.Grep, protocol.Glob:
		return args.searches(tool)
	case protocol.Read:
		return args.reads(tool, output), nil
	}
	return nil, nil
}

func (a arguments) commands(dialect shellparse.Dialect) (calls []nudge.Call, err error) {
	commands := list(a.first(protocol.CommandsArg))
	if commands == nil {
		commands = []any{map[string]any(a)}
	}
	if len(commands) > maxCalls {
		return nil, errLargeBatch
	}
	total := 0
	for _, command := range commands {
		call := nudge.Call{Workdir: a.text(protocol.WorkdirArg), Dialect: dialect}
		var words []string
		if object, ok := command.(map[string]any); ok {
			command, words = arguments(object).first(protocol.CommandArg), arguments(object).texts(protocol.WordsArg)
		}
		if line, ok := command.(string); ok && len(words) == 0 {
			call.Line = line
		} else if call.Argv = append(texts(command), words...); len(call.Argv) == 1 {
			call.Line, call.Argv = call.Argv[0], nil
		}
		// The parser's limit is for one line, so it wouldn't bound the work on many.
		if total += len(call.Line) + size(call.Argv); len(commands) > 1 && total > maxBatch {
			return nil, errLargeBatch
		}
		calls = append(calls, call)
	}
	return calls, nil
}

func (a arguments) searches(tool protocol.Tool) (calls []nudge.Call, err error) {
	paths, filters, types := a.texts(protocol.PlacesArg), a.texts(protocol.GlobsArg), a.texts(protocol.TypesArg)
	patterns := a.texts(protocol.PatternsArg)
	if patterns == nil {
		patterns = []string{a.text(protocol.PatternArg)}
	}
	patterns = patterns[:min(len(patterns), maxCalls)]
	if len(patterns)*(size(paths)+size(filters)+size(types)) > maxScope {
		return nil, errLargeScope
	}
	search := nudge.Search{
		Tool:        tool.Name,
		Paths:       paths,
		Globs:       globs(filters),
		Types:       types,
		WithContext: a.isOn(protocol.ContextArg),
		CountOnly:   a.text(protocol.ModeArg) == "count",
	}
	regexpIsOff := a.first(protocol.RegexpArg) != nil && !a.isOn(protocol.RegexpArg)
	if tool.Kind == protocol.Glob {
		search.Syntax = nudge.Glob
	} else if regexpIsOff || a.isOn(protocol.FixedArg) {
		search.Syntax = nudge.Fixed
	}
	for _, pattern := range patterns {
		one := search
		one.Patterns = []string{pattern}
		calls = append(calls, nudge.Call{Search: &one})
	}
	return calls, nil
}

// size counts a separator too, so that empty texts add up.
func size(texts []string) (n int) {
	for _, text := range texts {
		n += len(text) + 1
	}
	return n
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
