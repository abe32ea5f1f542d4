package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/ranges"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A lineRole is what a cmdlet's parameter means for which lines are printed.
type lineRole uint8

const (
	allLines lineRole = iota
	filePath
	firstLines
	lastLines
	skippedLines
	indexedLines
	oneString // The file is a single item, whatever its lines.
	expands   // Each item is replaced by one of its properties.
	otherItems
	follows
)

var getContentParameters = getopt.Cmdlet[lineRole]{
	Positional: []lineRole{filePath},
	Named: getopt.Table[lineRole]{
		{filePath, pathParameters},
		{firstLines, "-TotalCount= -First= -Head="},
		{lastLines, "-Tail= -Last="},
		{oneString, "-Raw"},
		{allLines, "-Encoding= -Force"},
		{otherItems, "-AsByteStream -Delimiter= -Exclude= -Filter= -Include= -ReadCount= -Stream="},
		{follows, "-Wait"},
	},
}

var selectObjectParameters = getopt.Cmdlet[lineRole]{
	Positional: []lineRole{otherItems},
	Named: getopt.Table[lineRole]{
		{firstLines, "-First="},
		{lastLines, "-Last="},
		{skippedLines, "-Skip="},
		{indexedLines, "-Index="},
		{expands, "-ExpandProperty= -Exp="},
		{allLines, "-Wait"},
		{otherItems, "-Property= -CaseInsensitive -ExcludeProperty= -InputObject= -SkipIndex= -SkipLast= -Unique"},
	},
}

// cmdletPrinting is readPrinting for cmdlets.
func cmdletPrinting(c *shellparse.Command) (p printing, ok bool) {
	switch cmdletOf(c) {
	case getContent:
		p, ok = pickLines(getContentParameters, c)
		if len(p.operands) == 0 { // It takes its input for the names of files.
			p.ranges = nil
		}
		return p, ok
	case selectObject:
		return pickLines(selectObjectParameters, c)
	case forEachObject:
		return printing{ranges: numberedLines(c)}, true
	case printer:
		return printing{ranges: wholeFile()}, true
	}
	return p, false
}

// pickLines reads the arguments of Get-Content or Select-Object.
func pickLines(cmdlet getopt.Cmdlet[lineRole], c *shellparse.Command) (p printing, ok bool) {
	args, ok := bind(cmdlet, c)
	var counts [follows]int
	var indexes []string
	known := true
	for _, arg := range args {
		switch arg.role {
		case filePath:
			for _, path := range arg.Values { // A cmdlet expands wildcards even in quotes.
				p.operands = append(p.operands, shellparse.Word{Text: path.Text, Unknown: path.Unknown, Glob: true})
			}
		case firstLines, lastLines, skippedLines:
			text := arg.Values[0].Text
			counts[arg.role] = ranges.Number(text)
			known = known && (counts[arg.role] > 0 || arg.role == skippedLines && text == "0")
		case indexedLines:
			for _, index := range arg.Values {
				indexes = append(indexes, index.Text)
			}
		case oneString:
			p.isOneItem = true
		case expands, otherItems:
			known = false
		case follows:
			return p, false
		}
	}
	switch {
	case known && indexes != nil:
		p.ranges = ranges.Indexes(strings.Join(indexes, ","))
	case known:
		p.ranges = ranges.Select(counts[skippedLines], counts[firstLines], counts[lastLines])
	}
	return p, ok
}

// numberedLines returns the lines that a ForEach-Object prints. With a condition, those
// are known only if it bounds a counter, as in { $i++; if ($i -ge 10 -and $i -le 20) { $_ } }.
// The counter is taken to be the line's number.
func numberedLines(c *shellparse.Command) []ranges.Range {
	branches := func(p shellparse.Param) bool { return p.Block != nil && p.Block.Branches }
	switch {
	case !onlyFormats(c):
		return nil
	case !slices.ContainsFunc(c.Params, branches):
		return wholeFile()
	}
	tests := comparisons(c)
	var bounds []ranges.Bound
	for _, test := range tests {
		isCounter := test.Subject == tests[0].Subject && !strings.ContainsAny(test.Subject, "_.")
		if !isCounter || test.Negated || len(test.Values) != 1 || test.Values[0].Unknown {
			return nil
		}
		bounds = append(bounds, ranges.Bound{Operator: test.Operator, Line: ranges.Number(test.Values[0].Text)})
	}
	return ranges.Between(bounds)
}

// selectedLines returns the lines that (a)[…] picks, or nil for any other selection.
func selectedLines(selection string) []ranges.Range {
	inside, isIndex := strings.CutPrefix(selection, "[")
	if !isIndex {
		return nil
	}
	return ranges.Indexes(strings.TrimSuffix(inside, "]"))
}
