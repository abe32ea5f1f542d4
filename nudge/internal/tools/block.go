package tools

import (
	"slices"
	"strings"

	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A block tells what a ForEach-Object or a Where-Object does with each item. Its names are
// in lower case.
type block struct {
	prints      bool // it writes to the output
	echoes      bool // it prints the item itself, as { "$n $_" } does and { $_.Length } doesn't
	branches    bool // it has a condition or a loop, and so may print only some of its input
	acts        bool // it redirects, or runs a command that does more than print or rewrite a path
	comparisons []comparison
	properties  []string // those that it takes from the item, such as "line" for $_.Line
	counters    []string // the variables that it steps by one, such as "$i"
}

// A comparison is a test such as $_.Name -like '*.go'.
type comparison struct {
	subject, operator string
	values            []shellparse.Word // the right side, or its items if it is a list
	negated           bool
}

// blockOf reads a command's script blocks, or the short forms that stand for one.
func blockOf(c *shellparse.Command) (b block) {
	params := c.Params
	if len(params) > 0 && strings.EqualFold(params[0].Name, "Property") {
		params = params[1:]
	}
	for i, param := range params {
		switch {
		case param.IsBlock:
			statements, _ := ps.Parse(param.Values[0].Text) // It was parsed once as part of the line.
			for _, n := range statements {
				b.add(n)
			}
		case len(param.Values) != 1:
		case i == 0 && len(params) == 3 && params[1].Name != "" && params[2].Name == "": // where Name -like a*
			subject, operator := strings.ToLower("$_."+param.Values[0].Text), strings.ToLower("-"+params[1].Name)
			return block{comparisons: []comparison{{subject: subject, operator: operator, values: params[2].Values}}}
		case keepsResult(param.Values[0].Text), strings.EqualFold(param.Values[0].Text, "ToString"): // % FullName
			b.prints = true
		}
	}
	return b
}

// add sums up one more script block.
func (b *block) add(n *ps.Node) {
	b.prints = b.prints || n.Prints()
	b.echoes = b.echoes || n.Echoed(isItem) != nil
	for _, statement := range n.Parts {
		b.branches = b.branches || statement.Kind == ps.Control
		b.inspect(statement, false)
	}
}

func (b *block) inspect(n *ps.Node, negated bool) {
	b.acts = b.acts || n.Redirected
	switch {
	case n.Kind == ps.Block: // Its item is another.
		return
	case n.Kind == ps.Command:
		cmdlet := cmdletNamed(n.Parts[0].Text)
		b.acts = b.acts || cmdlet != printer && cmdlet != outString && cmdlet != pathTool
	case n.Kind == ps.Selection && isItem(n.Parts[0]) && strings.HasPrefix(n.Text, "."):
		b.properties = append(b.properties, strings.ToLower(n.Text[len("."):]))
	case n.Kind == ps.Operation && n.Text == ps.Not:
		negated = !negated
	case isStep(n):
		b.counters = append(b.counters, strings.ToLower(n.Parts[0].Source))
	case n.IsComparison():
		left, right := n.Parts[len(n.Parts)-2], n.Parts[len(n.Parts)-1]
		test := comparison{subject: strings.ToLower(left.Source), operator: n.Text, negated: negated}
		for _, item := range right.Items() {
			text, isConstant := item.Value()
			test.values = append(test.values, shellparse.Word{Text: text, Unknown: !isConstant})
		}
		b.comparisons = append(b.comparisons, test)
	}
	for _, part := range n.Parts {
		b.inspect(part, negated)
	}
}

func isItem(n *ps.Node) bool { return n.Source == "$_" || strings.EqualFold(n.Source, "$PSItem") }

// isStep reports whether n is $i++, $i += 1 or $i = $i + 1.
func isStep(n *ps.Node) bool {
	if n.Kind != ps.Assignment {
		return n.Kind == ps.Operation && n.Text == ps.Step
	}
	change := n.Text + strings.ReplaceAll(n.Parts[1].Source, " ", "")
	return change == "+=1" || change == "="+n.Parts[0].Source+"+1"
}

func (b block) uses(property string) bool { return slices.Contains(b.properties, property) }

// onlyFormats reports whether a ForEach-Object prints something for its items, and does
// nothing else with them.
func (b block) onlyFormats() bool {
	extracts := b.uses("matches") && !b.uses("line") // as grep -o and grep -c do
	return b.prints && !b.acts && !extracts
}
