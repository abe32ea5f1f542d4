package shellparse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
)

// A Param is one argument of a PowerShell command: a parameter's name, a value, or both.
type Param struct {
	// Name is "Path" for -Path, "Path:" for -Path:value, and empty for a value alone. A switch
	// such as -Force:$true is just "Force", and with $false it is left out.
	Name string
	// Values has the value, or each item of a list such as a,b or @('a', 'b').
	Values []Word
	// From is the command whose output is the value: a in (a), or in $x after $x = a. Files
	// count as their paths, so it is a in (a).FullName too.
	From *Command
	// IsBlock is set if the value is a script block.
	IsBlock bool
}

// String returns p.Name.
func (p Param) String() string { return p.Name }

// appendParam adds what a cmdlet gets for an argument that has been walked.
func (w *walker) appendParam(params []Param, n *ps.Node, sh *shell) []Param {
	name, value := "", n
	if n.Kind == ps.Parameter {
		_, dash := utf8.DecodeRuneInString(n.Text)
		name, value = n.Text[dash:], attachedValue(n)
	}
	switch {
	case n.Source == "--" && name != "": // It has done its work in the parser.
		return params
	case name != "" && strings.EqualFold(value.Source, "$false"):
		return params
	case name != "" && (value == n || strings.EqualFold(value.Source, "$true")):
		return append(params, Param{Name: strings.TrimSuffix(name, ":")})
	}
	files := value
	if value.Kind == ps.Selection && strings.EqualFold(value.Text, ".FullName") {
		files = value.Parts[0]
	}
	return append(params, Param{Name: name, Values: values(value), From: w.valueOf(files, sh).from, IsBlock: value.Kind == ps.Block})
}

// attachedValue returns the value in -Name:value, and any other argument as it is.
func attachedValue(n *ps.Node) *ps.Node {
	if n.Kind == ps.Parameter && len(n.Parts) > 0 {
		return n.Parts[0]
	}
	return n
}

// values returns the items of a list, or else one word.
func values(n *ps.Node) (words []Word) {
	for _, item := range n.Items() {
		text, isConstant := item.Value()
		isGlob := item.Kind == ps.Bare && paths.HasWildcard(text) && text != "?"
		words = append(words, Word{Text: text, Unknown: !isConstant, Glob: isGlob})
	}
	return words
}

// programArgs returns the words that a program gets for one argument.
func programArgs(n *ps.Node) []Word {
	switch value := attachedValue(n); {
	case n.Kind == ps.List:
		// A program gets a,b as it was written. With quotes or blanks, versions differ.
		isPlain := !strings.ContainsFunc(n.Source, func(r rune) bool { return r > unicode.MaxASCII || r <= ' ' }) &&
			!strings.ContainsAny(n.Source, "'\"`$({")
		return []Word{{Text: n.Source, Unknown: !isPlain}}
	case value == n:
		return values(n)
	case n.Source != n.Text+value.Source: // A blank follows the colon.
		return append([]Word{{Text: n.Text}}, programArgs(value)...)
	default:
		words := programArgs(value)
		return []Word{{Text: n.Text + words[0].Text, Unknown: words[0].Unknown || len(words) > 1}}
	}
}
