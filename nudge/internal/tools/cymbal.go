package tools

import (
	"cmp"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/ranges"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Running these says nothing of how the agent navigates.
const cymbalChores wordlist.List = "completion help hook index update version"

var cymbalFlags = flags{
	{noSearch, "-h --help --version"},
	{trailing, "-C= --context="},
	{harmless, "-d= --db= -n= --limit= --path= --exclude="},
}

// cymbal reports a cymbal command if it is a query, and the files that cymbal show prints.
func (v *Visitor) cymbal(c *shellparse.Command) {
	var operands []shellparse.Word
	var texts []string
	context := 0
	for _, arg := range getopt.Scan(cymbalFlags, c.Args[1:]) {
		switch {
		case arg.Kind == getopt.Operand:
			operands, texts = append(operands, c.Args[1+arg.Index]), append(texts, arg.Value)
		case arg.Role == trailing:
			context = ranges.Number(arg.Value)
		case arg.Role == noSearch:
			return
		}
	}
	if len(texts) == 0 || cymbalChores.Has(texts[0]) {
		return
	}
	v.Query(c.Dir.Text, texts[1:])
	if texts[0] != "show" {
		return
	}
	for _, operand := range operands[1:] {
		if r, ok := shownFile(operand, context); ok && v.canFollow(c) {
			r.hasMore = len(operands[1:]) > 1
			v.reads(r, c)
		}
	}
}

// shownFile reads an operand of cymbal show, if it is a.go, a.go:10 or a.go:L10-L20. The
// context is how many more lines are printed on each side of a range.
func shownFile(operand shellparse.Word, context int) (readCommand, bool) {
	var lines ranges.Range
	if colon := strings.LastIndexByte(operand.Text, ':'); colon > len("C") {
		from, to, _ := strings.Cut(strings.ReplaceAll(operand.Text[colon+1:], "L", ""), "-")
		first, last := ranges.Number(from), ranges.Number(cmp.Or(to, from))
		if first == 0 || last < first { // a.go:Open names a symbol.
			return readCommand{}, false
		}
		operand.Text, lines = operand.Text[:colon], ranges.Range{First: max(first-context, 1), Last: last + context}
	}
	isFile := strings.Contains(operand.Text, "/") || source.KindOf(operand.Text) == source.Indexed
	return readCommand{operands: []shellparse.Word{operand}, ranges: []ranges.Range{lines}}, isFile
}
