package shellparse

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	ps "github.com/cymbal-hook/cymbal-hook/shellparse/internal/powershell"
)

// A Block tells what the script blocks of a PowerShell command do, apart from their commands.
type Block struct {
	// Prints is set if it writes text of its own to the output, as { "$_" } does and
	// { $list.Add($_) } doesn't.
	Prints bool
	// Echoes is set if it prints the current item or gives it to a command, as { "$n $_" }
	// does and { $_.Length } doesn't.
	Echoes bool
	// Branches is set if it has a condition or a loop, and so may print only some of its input.
	Branches bool
	// Comparisons are those in its expressions, in order, however they are joined.
	Comparisons []Comparison
	// Properties are those that it takes from the current item, such as "line" for $_.Line.
	Properties []string
	// Counters are the variables that it steps by one, such as "$i", in lower case.
	Counters []string
}

// A Comparison is a test such as $_.Name -like '*.go'.
type Comparison struct {
	// Subject is the left side, as written.
	Subject string
	// Operator is in lower case, without its dash or the c or i that may start it.
	Operator string
	// Values are the right side, or its items if it is a list.
	Values []Word
	// Negated is set if a -not or a ! applies to the test.
	Negated bool
}

const comparisonOperators wordlist.List = `-contains -eq -ge -gt -in -le -like -lt -match -ne -notcontains -notin
	-notlike -notmatch`

// add sums up one more script block.
func (b *Block) add(n *ps.Node) {
	prints, branches := summarize(n)
	b.Prints, b.Branches, b.Echoes = b.Prints || prints, b.Branches || branches, b.Echoes || holds(n, isItem)
	b.inspect(n, false)
}

// inspect collects the comparisons, properties and counters in a part of the block.
func (b *Block) inspect(n *ps.Node, negated bool) {
	if n.Kind == ps.Command { // The blocks among its arguments are its own.
		return
	}
	if n.Kind == ps.Selection && isItem(n.Parts[0]) && strings.HasPrefix(n.Text, ".") {
		b.Properties = append(b.Properties, strings.ToLower(n.Text[len("."):]))
	}
	if isStep(n) {
		b.Counters = append(b.Counters, strings.ToLower(n.Parts[0].Source))
	}
	negated = negated != (n.Kind == ps.Operation && n.Text == ps.Not)
	for i, part := range n.Parts {
		if part.Kind == ps.Operator && comparisonOperators.Has(part.Text) {
			b.Comparisons = append(b.Comparisons, Comparison{
				Subject: n.Parts[i-1].Source, Operator: part.Text[len("-"):], Values: rightSide(n.Parts[i+1:]), Negated: negated,
			})
		}
		b.inspect(part, negated)
	}
}

// isStep reports whether n is $i++, $i += 1 or $i = $i + 1.
func isStep(n *ps.Node) bool {
	if n.Kind != ps.Assignment {
		return n.Kind == ps.Operation && n.Text == ps.Step
	}
	target, value := n.Parts[0], n.Parts[1]
	if n.Text == "+=" {
		return strings.TrimSpace(value.Source) == "1"
	}
	return value.Kind == ps.Operation && value.Text == "+" && len(value.Parts) == 3 &&
		value.Parts[0].Source == target.Source && value.Parts[2].Source == "1"
}

// rightSide returns the values that the rest of an operation starts with.
func rightSide(rest []*ps.Node) []Word {
	words := values(rest[0])
	for ; len(rest) > 2 && rest[1].Text == ","; rest = rest[2:] {
		words = append(words, values(rest[2])...)
	}
	if isComputed := len(rest) > 1 && rest[1].Text != "-and" && rest[1].Text != "-or"; isComputed {
		// The text must not pass for the first operand alone, which may be a known variable.
		last := &words[len(words)-1]
		last.Text, last.Unknown = last.Text+" "+rest[1].Text+" …", true
	}
	return words
}

// textMethods are the .NET methods that return text and change nothing. Most others,
// such as Add and Delete, are called for their effect.
const textMethods wordlist.List = `format getfilename getrelativepath join padleft padright replace split substring
	tolower tostring toupper trim trimend trimstart`

// summarize tells whether a script block writes text of its own to the output, and
// whether it has conditions or loops.
func summarize(n *ps.Node) (prints, branches bool) {
	for _, part := range n.Parts {
		switch {
		case part.Redirected:
		case part.Kind == ps.Control || part.Kind == ps.Body:
			if part.Text != "throw" && part.Text != "exit" {
				inner, _ := summarize(part)
				prints = prints || inner
			}
			branches = true
		case n.Kind == ps.Control && n.Text != "return": // It is a loop's or a switch's own value.
		default:
			prints = prints || isText(part)
		}
	}
	return prints, branches
}

// isText reports whether a statement is an expression whose value goes to the output.
func isText(n *ps.Node) bool {
	switch n.Kind {
	case ps.Bare, ps.Quoted, ps.Template, ps.Variable, ps.Selection:
		return true
	case ps.Call:
		return textMethods.Has(methodName(n))
	case ps.Operation:
		const void = "[void]"
		return n.Text != ps.Step && !strings.EqualFold(n.Source[:min(len(void), len(n.Source))], void)
	case ps.Group:
		prints, _ := summarize(n)
		return prints
	}
	return false
}

func isItem(n *ps.Node) bool {
	return n.Kind == ps.Variable && (n.Source == "$_" || strings.EqualFold(n.Source, "$PSItem"))
}

// wholeTextMethods are the textMethods that return about all of the text they are given.
const wholeTextMethods wordlist.List = "format padleft padright replace tolower tostring toupper trim trimend trimstart"

// holds reports whether the value of a statement or an expression has the text of a wanted
// part in it, and not only a fact about that part.
func holds(n *ps.Node, isWanted func(*ps.Node) bool) bool {
	isComparison := func(part *ps.Node) bool { return part.Kind == ps.Operator && comparisonOperators.Has(part.Text) }
	switch {
	case isWanted(n):
		return true
	case n.Redirected, n.Kind == ps.Assignment, n.Kind == ps.Test, n.Kind == ps.Selection:
		return false
	case n.Kind == ps.Call && !wholeTextMethods.Has(methodName(n)), slices.ContainsFunc(n.Parts, isComparison):
		return false
	}
	return slices.ContainsFunc(n.Parts, func(part *ps.Node) bool { return holds(part, isWanted) })
}

func methodName(call *ps.Node) string { return strings.ToLower(strings.TrimLeft(call.Text, ".:?")) }
