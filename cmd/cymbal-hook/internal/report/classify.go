package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A line is one shell line of a call, or one file or query of a host's own tool.
type line struct {
	nudge.Call
	analysis nudge.Report
	commands []command
}

// A command is a search, a read, a query, or whatever else on a line prints something.
type command struct {
	kind     kind
	path     string // of a read of source
	maxLines int    // how many it prints at most, or 0 if that is unknown
}

func (c call) lines(host string) (lines []line) {
	reader := formats.Reader{Format: formats.Format(host)}
	for _, made := range c.made {
		for _, part := range reader.Calls(c.dir, made.Tool, []byte(made.Input)) {
			l := line{Call: part, analysis: nudge.Analyze(part)}
			l.commands = l.classify(host)
			lines = append(lines, l)
		}
	}
	return lines
}

func (l line) classify(host string) (commands []command) {
	var tools []string // the programs whose output is accounted for
	if l.analysis.RunsCymbal {
		commands, tools = append(commands, command{kind: query}), append(tools, "cymbal")
	}
	for _, f := range l.analysis.Searches {
		if f.Reason == nudge.Filter { // go test | grep FAIL prints the tests' output
			continue
		}
		commands, tools = append(commands, command{kind: search}), append(tools, f.Search.Tool)
		if f.Search.CountOnly {
			commands[len(commands)-1].maxLines = 1
		}
	}
	for _, f := range l.analysis.Reads {
		read := command{kind: other, maxLines: linesOf(f.Read)}
		switch f.Reason {
		case nudge.Consumed: // the agent doesn't see it
			continue
		case nudge.UnknownLength, nudge.Outside, nudge.Unindexed, nudge.Generated: // source costs the same wherever it is
			read.kind, read.path = readKind(host, f.Read), cmp.Or(f.File, f.Read.Path)
		}
		tools = append(tools, f.Read.Tool)
		switch last := len(commands) - 1; {
		case f.Read.Tool == "cymbal": // it is counted as a query
		case last >= 0 && read.path != "" && commands[last].path == read.path && min(commands[last].maxLines, read.maxLines) > 0:
			commands[last].maxLines += read.maxLines // several ranges of one file are one read
		default:
			commands = append(commands, read)
		}
	}
	isOther := func(c *shellparse.Command) bool { return printsMore(c, tools) }
	if len(commands) == 0 || slices.ContainsFunc(loudCommands(l.Call), isOther) {
		commands = append(commands, command{kind: other})
	}
	return commands
}

// pathsOf returns the folders that a call in dir ran in, and what it searched and read.
func pathsOf(lines []line, dir string) (all []string) {
	if len(lines) == 0 {
		return []string{dir}
	}
	for _, l := range lines {
		dir, commands := paths.Join(l.Dir, l.Workdir), loudCommands(l.Call)
		if len(commands) == 0 {
			all = append(all, dir)
		}
		for _, c := range commands {
			all = append(all, paths.Join(dir, c.Dir.Text))
		}
		for _, f := range l.analysis.Searches {
			for _, path := range f.Search.Paths {
				all = append(all, paths.Join(paths.Join(dir, f.Search.Dir), path))
			}
		}
		for _, f := range l.analysis.Reads {
			all = append(all, f.File)
		}
	}
	return all
}

// quiet commands print nothing, or only a heading for the others' output.
const quiet wordlist.List = `: [ [[ cd cp echo exit export false mkdir mv popd printf pushd pwd read rm set sleep test touch true
	pop-location push-location set-location write-host write-output`

// loudCommands returns those of a shell call that aren't quiet, or none if it can't be read.
func loudCommands(c nudge.Call) []*shellparse.Command {
	if len(c.Argv) > 0 {
		c.Line = c.Dialect.Join(c.Argv...)
	}
	script, _ := shellparse.Parser{Dialect: c.Dialect}.Parse(c.Line)
	return slices.DeleteFunc(script.Commands, func(p *shellparse.Command) bool { return quiet.Has(p.Name()) })
}

// printsMore reports whether the agent sees a pipeline that ends in c, and that none of the tools feeds.
func printsMore(c *shellparse.Command, tools []string) bool {
	if c.Stdout != shellparse.Inherited {
		return false
	}
	for c.From != nil && !c.Xargs {
		c = c.From
	}
	return !slices.ContainsFunc(tools, func(tool string) bool {
		name, verb, _ := strings.Cut(tool, " ") // as in "git grep"
		return strings.EqualFold(name, c.Name()) && (verb == "" || slices.Contains(c.Args, shellparse.Word{Text: verb}))
	})
}

func linesOf(r nudge.Read) int { return cmp.Or(r.Tail, max(0, r.Last-max(r.First, 1)+1)) }

func readKind(host string, r nudge.Read) kind {
	// Some hosts' tools stop at a line of their own when they are asked for a whole file.
	limit := protocol.FindTool(protocol.Named(host), r.Tool).MaxLines
	if r.First <= 1 && r.Tail == 0 && r.Bytes == 0 && (r.Last == 0 || r.Last == limit) {
		return wholeRead
	}
	return rangedRead
}
