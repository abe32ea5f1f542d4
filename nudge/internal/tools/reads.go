package tools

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

	// Only cmdlets have these.
	filePath
	firstLines
	lastLines
	skippedLines
	indexedLines
	oneString  // the file is a single item, whatever its lines
	expands    // each item is replaced by one of its properties
	properties // each item is cut down to some of its properties
	otherItems // it picks or makes items in some other way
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

// A readCommand holds the files and lines that a command such as sed prints.
type readCommand struct {
	operands  []shellparse.Word
	ranges    []ranges.Range // nil if they can't be told
	joins     bool           // the ranges count through all of the files
	hasMore   bool           // it prints something beside those files, such as its input
	isOneItem bool           // PowerShell passes the lines on as one string
	isIndex   bool           // it is PowerShell's [ ], which picks characters from one string
}

// parseRead reads a command's arguments. It fails unless the command prints lines.
func parseRead(c *shellparse.Command) (r readCommand, ok bool) {
	if r, ok := parseCmdletRead(c); ok {
		return r, true
	}
	if operands, ok := numbersEveryLine(c); ok {
		return readCommand{operands: operands, ranges: wholeFile()}, true
	}
	name, args := c.Name(), c.Args[1:] // On Linux and macOS, PowerShell's cat is the program.
	switch {
	case name == "read" && c.Wrapper == "rtk":
		name = rtkRead
	case name == "type" && c.Wrapper == "cmd":
		name = "cat"
	}
	i := slices.IndexFunc(readTools, func(t readTool) bool { return t.names.Has(name) })
	if i < 0 {
		return r, false
	}
	t, known, isQuiet, bytes := &readTools[i], true, false, 0
	var selectors []string
	for _, arg := range getopt.Scan(t.flags, args) {
		switch {
		case arg.Kind == getopt.Operand && t.script && selectors == nil, arg.Role == selects:
			word := args[arg.Index]
			selectors = append(selectors, cmp.Or(arg.Value, strings.TrimPrefix(word.Text, "-"))) // -NUM has no value but itself
			known = known && !word.Unknown
		case arg.Kind == getopt.Operand && arg.Value == "-":
			r.hasMore = true
		case arg.Kind == getopt.Operand:
			r.operands = append(r.operands, args[arg.Index])
		case arg.Role == noPrint, helpFlags.Has(arg.Value):
			return r, false
		case arg.Role == cutsOff:
			bytes = ranges.Number(arg.Value)
			known = known && bytes > 0
		case arg.Role == quiet:
			isQuiet = true
		case arg.Kind == getopt.Unlisted:
			known = false
		}
	}
	r.joins = t.joins
	switch {
	case !known:
	case bytes > 0:
		r.ranges = []ranges.Range{{Bytes: bytes}}
	case selectors == nil && !t.script:
		r.ranges = []ranges.Range{t.usual}
	default:
		script := strings.Join(selectors, ";")
		if isQuiet {
			script = ranges.Quiet + script
		}
		r.ranges = t.parse(script)
	}
	return r, true
}

// anyLine lists the patterns that every line matches.
const anyLine wordlist.List = "^ .* ^.*$"

// numbersEveryLine reports whether a search tool is only used to number lines, as in
// findstr /n ".*" a.cs, and returns its files.
func numbersEveryLine(c *shellparse.Command) (operands []shellparse.Word, ok bool) {
	const numberers, numberFlags wordlist.List = "findstr grep rg", "-n /n /N"
	if len(c.Args) < 3 || !numberFlags.Has(c.Args[1].Text) {
		return nil, false
	}
	text, operands := c.Args[2].Text, c.Args[3:]
	isFlag := func(w shellparse.Word) bool { return strings.HasPrefix(w.Text, "-") }
	return operands, (text == "" || anyLine.Has(text)) && numberers.Has(c.Name()) && !slices.ContainsFunc(operands, isFlag)
}

// reads reports each range of each file that a command prints.
func (v *Visitor) reads(r readCommand, c *shellparse.Command) {
	uses := c.Replays // $lines = gc a.cs; $lines[0..9]
	if len(uses) == 0 {
		uses = []*shellparse.Command{c}
	}
	for _, use := range uses {
		if len(r.operands) == 0 || use != c && !v.canFollow(use) {
			return
		}
		lines, obstacle := r.seen(use)
		for _, file := range r.operands {
			v.read(use, file, lines, obstacle)
		}
	}
}

func (v *Visitor) read(c *shellparse.Command, file shellparse.Word, lines []ranges.Range, obstacle Obstacle) {
	if file.Unknown || c.Dir.Unknown || c.Xargs {
		obstacle = Unreadable
	}
	read := Read{Tool: cmp.Or(c.Alias, cmdletOf(c), c.Name()), Dir: c.Dir.Text, Path: withSlashes(c.Dialect, file.Text), IsGlob: isGlob(file)}
	for _, r := range lines {
		read.First, read.Last, read.Tail, read.Bytes = r.First, r.Last, r.Tail, r.Bytes
		v.Read(read, obstacle)
	}
}

func isGlob(file shellparse.Word) bool { return file.Glob && strings.ContainsAny(file.Text, "*?{") }

// seen follows a read down its pipeline, and returns the lines of each file that reach the
// agent. If it can't tell, it gives the obstacle, and one range that says nothing.
func (r readCommand) seen(c *shellparse.Command) ([]ranges.Range, Obstacle) {
	// Lines that are counted through several files leave each file's share unknown.
	isMixed := len(r.operands) > 1 || r.hasMore || isGlob(r.operands[0])
	lines := r.ranges
	if lines == nil || r.joins && isMixed && !isWhole(lines) {
		return wholeFile(), Unreadable
	}
	picks, ok := laterPicks(c)
	if !ok {
		return wholeFile(), Consumed
	}
	isOneItem := r.isOneItem
	for _, pick := range picks {
		isMixed = isMixed || pick.hasMore
		picked, isKnown := ranges.Pipe(lines, pick.ranges)
		switch {
		case pick.ranges == nil:
			return wholeFile(), Unreadable
		case isOneItem && (pick.isIndex || pick.ranges[0].First > 1):
			return wholeFile(), Consumed
		case isOneItem: // The first item has all of the lines.
		case isMixed && !isWhole(pick.ranges) || !isKnown:
			return wholeFile(), Unreadable
		default:
			lines, isOneItem = picked, pick.isOneItem
		}
	}
	switch {
	case lines == nil:
		return wholeFile(), Consumed
	case c.Optional:
		return lines, Unreadable
	}
	return lines, ""
}

func wholeFile() []ranges.Range { return []ranges.Range{{}} }

func isWhole(lines []ranges.Range) bool { return slices.Equal(lines, wholeFile()) }

// laterPicks returns the lines that each stage after c picks from its input. It fails
// unless they all pick by number, and the last one's output reaches the agent.
func laterPicks(c *shellparse.Command) (picks []readCommand, ok bool) {
	for ; !c.Condition; c = c.To {
		if c.Select != "" {
			lines := ranges.Indexes(c.Select)
			if lines == nil {
				break
			}
			picks = append(picks, readCommand{ranges: lines, isIndex: true})
		}
		if c.To == nil || c.To.Xargs {
			return picks, c.Stdout == shellparse.Inherited
		}
		stage, ok := parseRead(c.To)
		switch name := c.To.Name(); {
		case name == "tee", name == "expand", name == "cut" && keepsWideLines(c.To.Args[1:]):
			stage = readCommand{ranges: wholeFile()}
		case reshapers.Has(name):
			stage = readCommand{}
		case !ok || len(stage.operands) > 0 || stage.ranges == nil:
			return nil, false
		}
		stage.hasMore = c.SharesPipe
		picks = append(picks, stage)
	}
	return nil, false
}

// reshapers pass on their input, but there is no telling how much of it.
const reshapers wordlist.List = "column cut fold tr"

// keepsWideLines reports whether cut leaves nearly every line of source whole, as -c1-200 does.
func keepsWideLines(args []shellparse.Word) bool {
	const wideLine = 120
	for _, arg := range getopt.Scan(readFlags{{cutsOff, "-b= -c="}}, args) {
		first, last, _ := strings.Cut(arg.Value, "-")
		return arg.Role == cutsOff && (first == "" || first == "1") && ranges.Number(last) >= wideLine
	}
	return false
}
