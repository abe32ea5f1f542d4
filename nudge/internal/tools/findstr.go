package tools

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// findstr's options, in lower case. It takes a dash for the slash, and several letters
// behind one. Those marked = have a value after a colon.
var findstrOptions = flags{
	{harmless, "b e i m n o p x off offline a="},
	{recursive, "s"},
	{fixed, "l"},
	{basic, "r"},
	{searchPattern, "c="},
	{unanswerable, "v d= f= g="},
	{noSearch, "?"},
}

// readFindstr reads the arguments of Windows' findstr.
func (s *searchCommand) readFindstr(args []shellparse.Word) {
	s.Syntax = ""
	var operands []shellparse.Word
	for _, arg := range args {
		if options := strings.TrimLeft(arg.Text, "/-"); options != arg.Text && len(operands) <= 1 {
			s.findstrOptions(options, arg.Unknown)
		} else {
			operands = append(operands, arg)
		}
	}
	// A /c: pattern is plain text, and any other is a list of expressions, unless /r or /l say so.
	usual := pattern.Fixed
	if len(s.Patterns) == 0 && len(operands) > 0 {
		for text := range strings.FieldsSeq(operands[0].Text) {
			s.flag(searchPattern, shellparse.Word{Text: text, Unknown: operands[0].Unknown})
		}
		usual, operands = pattern.Basic, operands[1:]
	}
	if s.Syntax == "" {
		s.Syntax = usual
	}
	s.recurse = s.recurse && len(operands) > 0
	for _, operand := range operands {
		// With /s, the last element of a path names files in every folder below the rest.
		path := withSlashes(shellparse.PowerShell, operand.Text)
		if name := paths.Base(path); s.recurse && !operand.Unknown {
			s.flag(include, shellparse.Word{Text: name})
			path = path[:len(path)-len(name)] + "."
		}
		s.flag(searchPath, shellparse.Word{Text: path, Unknown: operand.Unknown})
	}
}

// findstrOptions applies the options in one word, such as sni or c:text.
func (s *searchCommand) findstrOptions(options string, unknown bool) {
	letters, value, hasValue := strings.Cut(options, ":")
	letters = strings.ToLower(letters)
	names := []string{letters}
	if _, _, isOne := findstrOptions.Lookup(letters); !isOne {
		names = strings.Split(letters, "")
	}
	for i, name := range names {
		role, mark, ok := findstrOptions.Lookup(name)
		switch takesValue := mark == '='; {
		case !ok || takesValue != (hasValue && i == len(names)-1):
			s.fail(Unreadable)
		case takesValue:
			s.flag(role, shellparse.Word{Text: value, Unknown: unknown})
		default:
			s.flag(role, shellparse.Word{})
		}
	}
}
