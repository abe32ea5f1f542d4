package shellparse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	ps "github.com/cymbal-hook/cymbal-hook/shellparse/internal/powershell"
)

// A Param is one argument of a PowerShell command: a parameter's name, a value, or both.
type Param struct {
	// Name is "Path" for -Path, "Path:" for -Path:value, and empty for a value alone.
	Name string
	// Values has the value, or each item of a list such as a,b or @('a', 'b').
	Values []Word
	// Commands are those that run inside the value, such as b in a (b) and % { b }.
	Commands []*Command
	// IsBlock is set if the value is a script block.
	IsBlock bool
}

// String returns p.Name.
func (p Param) String() string { return p.Name }

// readParam returns an argument as a cmdlet gets it.
func readParam(n *ps.Node) Param {
	if n.Kind != ps.Parameter {
		return Param{Values: values(n), IsBlock: n.Kind == ps.Block}
	}
	var param Param
	if len(n.Parts) > 0 {
		param = readParam(n.Parts[0])
	}
	_, dash := utf8.DecodeRuneInString(n.Text)
	param.Name = n.Text[dash:]
	return param
}

// splitParams is readParam for words whose quotes are gone.
func splitParams(words []Word) []Param {
	params := make([]Param, len(words))
	for i, word := range words {
		rest, isDashed := strings.CutPrefix(word.Text, "-")
		first, _ := utf8.DecodeRuneInString(rest)
		switch name, value, hasValue := strings.Cut(rest, ":"); {
		case !isDashed || !unicode.IsLetter(first):
			params[i].Values = []Word{word}
		case hasValue:
			params[i] = Param{Name: name + ":", Values: []Word{{Text: value}}}
		default:
			params[i].Name = name
		}
	}
	return params
}

// values returns the items of a list, or else one word.
func values(n *ps.Node) (words []Word) {
	items := []*ps.Node{n}
	if n.Kind == ps.List {
		items = n.Parts
	}
	for _, item := range items {
		if isConstant(item) {
			words = appendLeaves(words, item)
		} else {
			words = append(words, powerShellWord(item))
		}
	}
	return words
}

func appendLeaves(words []Word, n *ps.Node) []Word {
	if n.Kind == ps.Bare || n.Kind == ps.Quoted {
		return append(words, powerShellWord(n))
	}
	for _, part := range n.Parts {
		words = appendLeaves(words, part)
	}
	return words
}

// isConstant reports whether n is a string or a number, or brackets around a list of them.
func isConstant(n *ps.Node) bool {
	if n.Kind != ps.Group && (n.Kind != ps.Operation || n.Text != ",") {
		return n.Kind == ps.Bare || n.Kind == ps.Quoted || n.Kind == ps.Operator
	}
	for _, part := range n.Parts {
		if !isConstant(part) {
			return false
		}
	}
	return len(n.Parts) > 0 && !n.Redirected
}

func powerShellWord(n *ps.Node) Word {
	switch n.Kind {
	case ps.Bare:
		return Word{Text: n.Text, Glob: strings.ContainsAny(n.Text, "*?") && n.Text != "?"}
	case ps.Quoted, ps.Parameter:
		return Word{Text: n.Text}
	case ps.Template:
		return Word{Text: n.Text, Unknown: true}
	}
	return Word{Text: n.Source, Unknown: true}
}

// appendArgs adds the words that a program gets for one argument.
func appendArgs(args []Word, n *ps.Node) []Word {
	switch {
	case n.Kind == ps.List:
		// A program gets a,b as it was written. With quotes or blanks, versions differ.
		isPlain := !strings.ContainsFunc(n.Source, func(r rune) bool { return r > unicode.MaxASCII || r <= ' ' }) &&
			!strings.ContainsAny(n.Source, "'\"`$({")
		return append(args, Word{Text: n.Source, Unknown: !isPlain})
	case n.Kind == ps.Parameter && len(n.Parts) > 0:
		value := appendArgs(nil, n.Parts[0])
		if isAttached := len(n.Source) == len(n.Text)+len(n.Parts[0].Source); !isAttached {
			return append(append(args, Word{Text: n.Text}), value...)
		}
		return append(args, Word{Text: n.Text + value[0].Text, Unknown: value[0].Unknown || len(value) > 1})
	}
	return append(args, values(n)...)
}
