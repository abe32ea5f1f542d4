package nudge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/ranges"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A readTool is a program that prints some lines of its files, or of its input.
type readTool struct {
	names wordlist.List
	flags readFlags
	// parse finds the lines in the values of the selecting flags, joined by semicolons.
	// Without such a flag, a tool with a script takes its first operand for one, and any
	// other prints its usual lines.
	parse  func(string) []ranges.Range
	script bool
	usual  ranges.Range
	joins  bool // it numbers the lines of several files as one
}

// A readRole is what a flag means for what is printed.
type readRole uint8

type readFlags = getopt.Table[readRole]

const (
	looks   readRole = iota // it changes only how lines look
	selects                 // its value says which lines
	cutsOff                 // its value is a number of bytes
	quiet                   // the script prints only what it says to
	noPrint                 // the tool edits, follows or only helps
)

// rtkRead stands for rtk's own "read", which has nothing to do with the shell's.
const rtkRead = "rtk-read"

const helpFlags wordlist.List = "--help --version"

var readTools = []readTool{
	{names: "cat", flags: readFlags{{looks, "-n -b -s -A -e -E -t -T -u -v --number --number-nonblank --squeeze-blank --show-all"}}},
	{names: "nl", flags: readFlags{{looks, "-p -b= -d= -f= -h= -i= -l= -n= -s= -v= -w= --body-numbering= --number-width= --number-separator="}}},
	{names: rtkRead, parse: ranges.Head, flags: readFlags{{selects, "-m= --max-lines="}, {looks, "-n --line-numbers"}}},
	{names: "less more", flags: readFlags{{looks, "-F -N -R -S -X"}}},
	{names: "head", parse: ranges.Head, usual: ranges.Range{Last: 10}, flags: readFlags{
		{selects, "-NUM -n= --lines="}, {cutsOff, "-c= --bytes="}, {looks, "-q -v --quiet --verbose"},
	}},
	{names: "tail", parse: ranges.Tail, usual: ranges.Range{Tail: 10}, flags: readFlags{
		{selects, "-NUM -n= --lines="}, {cutsOff, "-c= --bytes="}, {looks, "-q -v --quiet --verbose"}, {noPrint, "-f -F --follow"},
	}},
	{names: "sed gsed", parse: ranges.Sed, script: true, joins: true, flags: readFlags{
		{quiet, "-n --quiet --silent"}, {selects, "-e= --expression="}, {looks, "-E -r -u --regexp-extended"}, {noPrint, "-i? -I? --in-place"},
	}},
	{names: "awk gawk mawk nawk", parse: ranges.Awk, script: true, joins: true, flags: readFlags{{looks, "-F="}}},
	{names: "bat batcat", parse: ranges.Bat, flags: readFlags{
		{selects, "-r= --line-range="},
		{looks, "-A -f -n -p -P -S -u -H= -l= --plain --number --no-pager --paging= --style= --color= --decorations= --language= --theme= --wrap= --highlight-line="},
	}},
}

// These stages of a pipeline print a line for each line of their input.
const lineKeepers wordlist.List = "column cut expand fold tee tr"

// A printing is a read tool's command line, read.
type printing struct {
	operands  []shellparse.Word
	ranges    []ranges.Range // nil if they can't be told
	joins     bool
	isOneItem bool // PowerShell passes the lines on as one string
	isIndex   bool // it is PowerShell's [ ], which picks characters from one string
}

// readPrinting reads a command's arguments. It fails unless the command prints lines.
func readPrinting(c *shellparse.Command) (p printing, ok bool) {
	if p, ok := cmdletPrinting(c); ok {
		return p, true
	}
	if operands, ok := numbersEveryLine(c); ok {
		return printing{operands: operands, ranges: wholeFile()}, true
	}
	name, args := c.Name(), c.Args[1:] // On Linux and macOS, PowerShell's cat is the program.
	switch {
	case name == "read" && c.Wrapper == "rtk":
		name = rtkRead
	case name == "type" && c.Wrapper == "cmd":
		name = "cat"
	}
	i := slices.IndexFunc(readTools, func(t readTool) bool { return t.names.Has(name) })
	if i < 0 || len(args) > maxStageArgs {
		return p, false
	}
	t, known, isQuiet, bytes := &readTools[i], true, false, 0
	var selectors []string
	for arg := range getopt.Scan(t.flags, args) {
		switch {
		case arg.Kind == getopt.Operand && t.script && selectors == nil, arg.Role == selects:
			word := args[arg.Index]
			selectors = append(selectors, cmp.Or(arg.Value, strings.TrimPrefix(word.Text, "-"))) // -NUM has no value but itself
			known = known && !word.Unknown
		case arg.Kind == getopt.Operand && arg.Value != "-":
			p.operands = append(p.operands, args[arg.Index])
		case arg.Role == noPrint, helpFlags.Has(arg.Value):
			return p, false
		case arg.Role == cutsOff:
			bytes = ranges.Number(arg.Value)
			known = known && bytes > 0
		case arg.Role == quiet:
			isQuiet = true
		case arg.Kind == getopt.Unlisted:
			known = false
		}
	}
	switch p.joins = t.joins; {
	case !known:
	case bytes > 0:
		p.ranges = []ranges.Range{{Bytes: bytes}}
	case selectors == nil && !t.script:
		p.ranges = []ranges.Range{t.usual}
	default:
		script := strings.Join(selectors, ";")
		if isQuiet {
			script = ranges.Quiet + script
		}
		p.ranges = t.parse(script)
	}
	return p, true
}

// anyLine lists the patterns that every line matches.
const anyLine wordlist.List = "^ .* ^.*$"

// numbersEveryLine reports whether a search tool is only used to number lines, as in
// findstr /n ".*" a.cs, and returns its files.
func numbersEveryLine(c *shellparse.Command) (operands []shellparse.Word, ok bool) {
	const numberers, numberFlags wordlist.List = "findstr grep rg", "-n /n /N"
	if len(c.Args) < 3 || len(c.Args) > maxStageArgs || !numberFlags.Has(c.Args[1].Text) {
		return nil, false
	}
	text, operands := c.Args[2].Text, c.Args[3:]
	isFlag := func(w shellparse.Word) bool { return strings.HasPrefix(w.Text, "-") }
	return operands, (text == "" || anyLine.Has(text)) && numberers.Has(c.Name()) && !slices.ContainsFunc(operands, isFlag)
}

// reads records the files that a command prints, and reports whether it is a read tool.
func (a *analysis) reads(c *shellparse.Command) bool {
	p, ok := readPrinting(c)
	if !ok || len(p.operands) == 0 {
		return ok
	}
	if len(c.Replays) == 0 {
		a.addPrinting(p, c)
	}
	for _, replay := range c.Replays { // $lines = gc a.cs; $lines[0..9]
		if a.isFull() || !a.canFollow(replay) {
			break
		}
		a.addPrinting(p, replay)
	}
	return true
}

// addPrinting records a read for each file and range that a command prints.
func (a *analysis) addPrinting(p printing, c *shellparse.Command) {
	lines, reason := p.seen(c)
	tool := cmp.Or(cmdletOf(c), c.Name())
	for _, file := range p.operands {
		reason := reason
		if file.Unknown || c.Dir.Unknown || c.Xargs || file.Glob && strings.ContainsAny(file.Text, "*?{") {
			reason = Unreadable
		}
		for _, r := range lines {
			a.addRead(Read{Tool: tool, Dir: c.Dir.Text, Path: withSlashes(c.Dialect, file.Text), First: r.First, Last: r.Last, Tail: r.Tail, Bytes: r.Bytes}, reason)
		}
	}
}

// seen follows a read down its pipeline, and returns the lines of each file that reach the
// agent. If it can't tell, it gives the reason, and one range that says nothing.
func (p printing) seen(c *shellparse.Command) ([]ranges.Range, Reason) {
	lines := p.ranges
	if lines == nil || p.joins && p.splitsFiles(lines) {
		return wholeFile(), Unreadable
	}
	picks, ok := laterPicks(c)
	if !ok {
		return wholeFile(), Consumed
	}
	isOneItem := p.isOneItem
	for _, pick := range picks {
		switch {
		case isOneItem && (pick.isIndex || pick.ranges[0].First > 1):
			return wholeFile(), Consumed
		case isOneItem: // The first item has all of the lines.
		case p.splitsFiles(pick.ranges):
			return wholeFile(), Unreadable
		default:
			if lines, isOneItem = ranges.Pipe(lines, pick.ranges), pick.isOneItem; lines == nil {
				return wholeFile(), Consumed
			}
		}
	}
	return lines, ""
}

func wholeFile() []ranges.Range { return []ranges.Range{{}} }

// splitsFiles reports whether lines that are counted through all of the files leave each
// file's share unknown.
func (p printing) splitsFiles(lines []ranges.Range) bool {
	return len(p.operands) > 1 && !slices.Equal(lines, wholeFile())
}

// laterPicks returns the lines that each stage after c picks from its input. It fails
// unless they all pick by number, and the last one's output reaches the agent.
func laterPicks(c *shellparse.Command) (picks []printing, ok bool) {
	for range maxStages {
		if c.Select != "" {
			lines := selectedLines(c.Select)
			if lines == nil {
				break
			}
			picks = append(picks, printing{ranges: lines, isIndex: true})
		}
		if c.Condition || c.Stdout != shellparse.Pipe {
			return picks, !c.Condition && c.Stdout == shellparse.Inherited
		}
		if c = c.To; c == nil || c.Xargs {
			break
		}
		if lineKeepers.Has(c.Name()) {
			continue
		}
		stage, ok := readPrinting(c)
		if !ok || len(stage.operands) > 0 || stage.ranges == nil {
			break
		}
		picks = append(picks, stage)
	}
	return nil, false
}
