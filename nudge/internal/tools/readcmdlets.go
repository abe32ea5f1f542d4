package tools

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/ranges"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

var getContentParameters = getopt.Cmdlet[readRole]{
	Positional: []readRole{filePath},
	Named: readFlags{
		{filePath, pathParameters},
		{firstLines, "-TotalCount= -First= -Head="},
		{lastLines, "-Tail= -Last="},
		{oneString, "-Raw"},
		{looks, "-Encoding= -Force"},
		{otherItems, "-AsByteStream -Delimiter= -Exclude= -Filter= -Include= -ReadCount= -Stream="},
		{noPrint, "-Wait"},
	},
}

var selectObjectParameters = getopt.Cmdlet[readRole]{
	Positional: []readRole{properties},
	Named: readFlags{
		{firstLines, "-First="},
		{lastLines, "-Last="},
		{skippedLines, "-Skip="},
		{indexedLines, "-Index="},
		{expands, "-ExpandProperty= -Exp="},
		{looks, "-Wait"},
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
		return readCommand{ranges: countedLines(c, blockOf(c))}, true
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
func pickLines(cmdlet getopt.Cmdlet[readRole], c *shellparse.Command) (r readCommand, ok bool) {
	args, ok := getopt.Bind(cmdlet, c.Params)
	isKnown := !args.Has(expands) && !args.Has(properties) && !args.Has(otherItems)
	counts := map[readRole]int{}
	for _, role := range []readRole{firstLines, lastLines, skippedLines} {
		for _, value := range args[role].Values {
			counts[role] = ranges.Number(c.Resolve(value).Text)
			isKnown = isKnown && (counts[role] > 0 || role == skippedLines && c.Resolve(value).Text == "0")
		}
	}
	var indexes []string
	for _, index := range args[indexedLines].Values {
		indexes = append(indexes, index.Text)
	}
	switch {
	case isKnown && indexes != nil:
		r.ranges = ranges.Indexes(strings.Join(indexes, ","))
	case isKnown:
		r.ranges = ranges.Select(counts[skippedLines], counts[firstLines], counts[lastLines])
	}
	r.operands, r.isOneItem = cmdletPaths(c, args[filePath].Values), args.Has(oneString)
	return r, ok && !args.Has(noPrint)
}

// cmdletPaths returns a cmdlet's paths, whose wildcards it expands even in quotes.
func cmdletPaths(c *shellparse.Command, values []shellparse.Word) (paths []shellparse.Word) {
	for _, path := range values {
		path = fromWorkingDirectory(c.Resolve(path))
		path.Glob = true
		paths = append(paths, path)
	}
	return paths
}

// matchesEveryLine reads a Select-String that is only used to number lines, as in
// Select-String '^' a.cs.
func matchesEveryLine(c *shellparse.Command) (r readCommand, ok bool) {
	args, ok := getopt.Bind(selectStringParameters, c.Params)
	for role := range args {
		ok = ok && (role == searchPattern || role == searchPath || role == harmless)
	}
	patterns := args[searchPattern].Values
	r = readCommand{operands: cmdletPaths(c, args[searchPath].Values), ranges: wholeFile()}
	return r, ok && len(patterns) == 1 && anyLine.Has(patterns[0].Text)
}

// numberedLines returns the lines that a ForEach-Object prints, or nil if it prints
// something else in their place.
func numberedLines(c *shellparse.Command) []ranges.Range {
	b := blockOf(c)
	for from := c.From; from != nil; from = from.From { // A match has its text in Line, but a string has no such property.
		b.echoes = b.echoes || cmdletOf(from) == selectString && b.uses("line")
	}
	switch {
	case !b.onlyFormats() || !b.echoes:
		return nil
	case b.branches:
		return countedLines(c, b)
	}
	return wholeFile()
}

// countedLines returns the lines that pass a block's conditions. They are known only if
// the conditions bound the line's number, as in { $i++; if ($i -ge 10 -and $i -le 20) { $_ } }.
// A counter is taken to be that number.
func countedLines(c *shellparse.Command, b block) []ranges.Range {
	const lineNumbers wordlist.List = "$_.readcount $_.linenumber"
	var bounds []ranges.Bound
	for _, test := range b.comparisons {
		isNumber := lineNumbers.Has(test.subject) || slices.Contains(b.counters, test.subject)
		line := c.Resolve(test.values[0])
		if !isNumber || test.subject != b.comparisons[0].subject || test.negated || len(test.values) > 1 || line.Unknown {
			return nil
		}
		bounds = append(bounds, ranges.Bound{Operator: test.operator, Line: ranges.Number(line.Text)})
	}
	return ranges.Between(bounds)
}
