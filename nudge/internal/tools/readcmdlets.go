package tools

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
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
	oneString  // The file is a single item, whatever its lines.
	expands    // Each item is replaced by one of its properties.
	properties // Each item is cut down to some of its properties.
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
	Positional: []lineRole{properties},
	Named: getopt.Table[lineRole]{
		{firstLines, "-First="},
		{lastLines, "-Last="},
		{skippedLines, "-Skip="},
		{indexedLines, "-Index="},
		{expands, "-ExpandProperty= -Exp="},
		{allLines, "-Wait"},
		{properties, "-Property="},
		{otherItems, "-CaseInsensitive -ExcludeProperty= -InputObject= -SkipIndex= -SkipLast= -Unique"},
	},
}

// parseCmdletRead is parseRead for cmdlets.
func parseCmdletRead(c *shellparse.Command) (r readCommand, ok bool) {
	switch cmdletOf(c) {
	case getContent:
		r, ok = pickLines(getContentParameters, c)
		if len(r.operands) == 0 { // It takes its input for the names of files.
			r.ranges = nil
		}
		return r, ok
	case selectObject:
		return pickLines(selectObjectParameters, c)
	case forEachObject:
		return readCommand{ranges: numberedLines(c)}, true
	case whereObject:
		return readCommand{ranges: countedLines(c)}, true
	case selectString:
		return matchesEveryLine(c)
	case outString:
		streams := slices.ContainsFunc(c.Params, func(p shellparse.Param) bool { return strings.HasPrefix(strings.ToLower(p.Name), "s") })
		return readCommand{ranges: wholeFile(), isOneItem: !streams}, true
	case printer:
		return readCommand{ranges: wholeFile()}, true
	}
	return r, false
}

// pickLines reads the arguments of Get-Content or Select-Object.
func pickLines(cmdlet getopt.Cmdlet[lineRole], c *shellparse.Command) (r readCommand, ok bool) {
	args, ok := bind(cmdlet, c)
	var counts [follows]int
	var indexes []string
	known := true
	for _, arg := range args {
		switch arg.role {
		case filePath:
			r.operands = cmdletPaths(c, arg.Values)
		case firstLines, lastLines, skippedLines:
			text := valueOf(c, arg.Values[0]).Text
			counts[arg.role] = ranges.Number(text)
			known = known && (counts[arg.role] > 0 || arg.role == skippedLines && text == "0")
		case indexedLines:
			for _, index := range arg.Values {
				indexes = append(indexes, index.Text)
			}
		case oneString:
			r.isOneItem = true
		case expands, properties, otherItems:
			known = false
		case follows:
			return r, false
		}
	}
	switch {
	case known && indexes != nil:
		r.ranges = ranges.Indexes(strings.Join(indexes, ","))
	case known:
		r.ranges = ranges.Select(counts[skippedLines], counts[firstLines], counts[lastLines])
	}
	return r, ok
}

// cmdletPaths returns a cmdlet's paths, whose wildcards it expands even in quotes.
func cmdletPaths(c *shellparse.Command, values []shellparse.Word) (paths []shellparse.Word) {
	for _, path := range values {
		path = fromWorkingDirectory(valueOf(c, path))
		path.Glob = true
		paths = append(paths, path)
	}
	return paths
}

// matchesEveryLine reads a Select-String that is only used to number lines, as in
// Select-String '^' a.cs.
func matchesEveryLine(c *shellparse.Command) (r readCommand, ok bool) {
	args, bound := bind(selectStringParameters, c)
	for _, arg := range args {
		switch {
		case arg.role == searchPattern && len(arg.Values) == 1:
			ok = anyLine.Has(arg.Values[0].Text)
		case arg.role == searchPath:
			r.operands = cmdletPaths(c, arg.Values)
		case arg.role != harmless:
			return r, false
		}
	}
	r.ranges = wholeFile()
	return r, ok && bound
}

// numberedLines returns the lines that a ForEach-Object prints, or nil if it prints
// something else in their place.
func numberedLines(c *shellparse.Command) []ranges.Range {
	switch {
	case !onlyFormats(c), !c.Block.Echoes && !usesProperty(c, "line"):
		return nil
	case c.Block.Branches:
		return countedLines(c)
	}
	return wholeFile()
}

// countedLines returns the lines that pass a command's conditions. They are known only if
// the conditions bound the line's number, as in { $i++; if ($i -ge 10 -and $i -le 20) { $_ } }.
// A counter is taken to be that number.
func countedLines(c *shellparse.Command) []ranges.Range {
	const lineNumbers wordlist.List = "$_.readcount $_.linenumber"
	tests := comparisons(c)
	if len(tests) == 0 {
		return nil
	}
	subject := strings.ToLower(tests[0].Subject)
	if !lineNumbers.Has(subject) && !slices.Contains(c.Block.Counters, subject) {
		return nil
	}
	var bounds []ranges.Bound
	for _, test := range tests {
		if test.Subject != tests[0].Subject || test.Negated || len(test.Values) != 1 {
			return nil
		}
		line := valueOf(c, test.Values[0])
		if line.Unknown {
			return nil
		}
		bounds = append(bounds, ranges.Bound{Operator: test.Operator, Line: ranges.Number(line.Text)})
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
