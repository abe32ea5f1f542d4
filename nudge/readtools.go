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

const helpFlags wordlist.List = "--help --version"

var readTools = []readTool{
	{names: "cat", flags: readFlags{{looks, "-n -b -s -A -e -E -t -T -u -v --number --number-nonblank --squeeze-blank --show-all"}}},
	{names: "nl", flags: readFlags{{looks, "-p -b= -d= -f= -h= -i= -l= -n= -s= -v= -w= --body-numbering= --number-width= --number-separator="}}},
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
	operands []shellparse.Word
	ranges   []ranges.Range // nil if they can't be told
	joins    bool
}

// readPrinting reads a command's arguments. It fails unless the command prints lines.
func readPrinting(c *shellparse.Command) (p printing, ok bool) {
	name, args := c.Name(), c.Args[1:]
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

// reads records the files that a command prints, and reports whether it is a read tool.
func (a *analysis) reads(c *shellparse.Command) bool {
	p, ok := readPrinting(c)
	if !ok || len(p.operands) == 0 {
		return ok
	}
	lines, reason := p.seen(c)
	for _, file := range p.operands {
		reason := reason
		if file.Unknown || c.Dir.Unknown || c.Xargs || file.Glob && strings.ContainsAny(file.Text, "*?{") {
			reason = Unreadable
		}
		for _, r := range lines {
			a.addRead(Read{Tool: c.Name(), Dir: c.Dir.Text, Path: file.Text, First: r.First, Last: r.Last, Tail: r.Tail, Bytes: r.Bytes}, reason)
		}
	}
	return true
}

// seen follows a read down its pipeline, and returns the lines of each file that reach the
// agent. If it can't tell, it gives the reason, and one range that says nothing.
func (p printing) seen(c *shellparse.Command) ([]ranges.Range, Reason) {
	whole := []ranges.Range{{}}
	// Where lines are counted through several files, each file's share is unknown.
	splitsFiles := func(lines []ranges.Range) bool { return len(p.operands) > 1 && !slices.Equal(lines, whole) }
	lines := p.ranges
	if lines == nil || p.joins && splitsFiles(lines) {
		return whole, Unreadable
	}
	for range maxStages {
		if c.Condition || c.Stdout != shellparse.Pipe {
			if !c.Condition && c.Stdout == shellparse.Inherited {
				return lines, ""
			}
			break
		}
		if c = c.To; c == nil || c.Xargs {
			break
		}
		stage, ok := readPrinting(c)
		switch {
		case lineKeepers.Has(c.Name()):
		case !ok || len(stage.operands) > 0 || stage.ranges == nil:
			return whole, Consumed
		case splitsFiles(stage.ranges):
			return whole, Unreadable
		default:
			if lines = ranges.Pipe(lines, stage.ranges); lines == nil {
				return whole, Consumed
			}
		}
	}
	return whole, Consumed
}
