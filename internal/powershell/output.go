package powershell

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// This file tells what a statement or an expression puts out.

// These cmdlets run their script blocks here and now, once for each item of their input.
const (
	ForEachObject wordlist.List = "foreach-object foreach %"
	WhereObject   wordlist.List = "where-object where ?"
)

// These .NET methods change nothing. Most others, such as Add and Delete, are called for
// their effect.
const (
	wholeTextMethods wordlist.List = "format padleft padright replace tolower tostring toupper trim trimend trimstart"
	textMethods                    = wholeTextMethods + " getfilename getrelativepath join split substring"
	pureMethods                    = textMethods + " contains endswith equals indexof ismatch max min readalllines readalltext startswith"
)

// HasEffect reports whether n calls a method that isn't known only to compute a value.
func (n *Node) HasEffect() bool { return n.Kind == Call && !pureMethods.Has(n.Text) }

// IsComparison reports whether n is a test such as $a -like 'b*'.
func (n *Node) IsComparison() bool { return n.Kind == Operation && comparisons.Has(n.Text) }

// IsBinary reports whether n is two operands and one of some operators.
func (n *Node) IsBinary(operators wordlist.List) bool {
	return n.Kind == Operation && len(n.Parts) == 2 && operators.Has(n.Text)
}

// Prints reports whether n writes to the output, as "$a" does and $list.Add($a) doesn't.
func (n *Node) Prints() bool {
	switch {
	case n.Redirected, n.Kind == Assignment, n.Kind == Test:
		return false
	case n.Kind == Call:
		return textMethods.Has(n.Text)
	case n.Kind == Operation:
		return n.Text != Step && !strings.HasPrefix(strings.ToLower(n.Source), "[void]")
	case n.Kind == Group, n.Kind == Block, n.Kind == Control, n.Kind == Body:
		return slices.ContainsFunc(n.Parts, (*Node).Prints)
	}
	return true
}

// Echoed returns a wanted part of n whose text is in n's value, or nil. The text of $a is
// in "1 $a" and $a.Trim(), while $a.Length and $a -eq 1 are only facts about it.
func (n *Node) Echoed(isWanted func(*Node) bool) *Node {
	switch {
	case isWanted(n) && !n.Redirected:
		return n
	case n.Redirected, n.Kind == Assignment, n.Kind == Test, n.Kind == Selection, n.IsComparison():
		return nil
	case n.Kind == Call && !wholeTextMethods.Has(n.Text):
		return nil
	}
	for _, part := range n.Parts {
		if found := part.Echoed(isWanted); found != nil {
			return found
		}
	}
	return nil
}

// Value returns the text of a string or a number. For anything else it returns what was
// written, and false.
func (n *Node) Value() (text string, isConstant bool) {
	if n.Kind == Bare || n.Kind == Quoted || n.Kind == Parameter || n.Kind == Template {
		return n.Text, n.Kind != Template
	}
	return n.Source, false
}

// Items takes a list apart, such as a,$b or @('a', 'b'). Any other value is one item.
func (n *Node) Items() (items []*Node) {
	if n.Kind != List && (n.Kind != Group || !n.isConstant()) {
		return []*Node{n}
	}
	for _, part := range n.Parts {
		items = append(items, part.Items()...)
	}
	return items
}

// isConstant reports whether n is a string or a number, or brackets around a list of them.
func (n *Node) isConstant() bool {
	isComputed := func(part *Node) bool { return !part.isConstant() }
	isList := (n.Kind == Group || n.Kind == List) && len(n.Parts) > 0 && !slices.ContainsFunc(n.Parts, isComputed)
	return !n.Redirected && (isList || n.Kind == Bare || n.Kind == Quoted)
}
