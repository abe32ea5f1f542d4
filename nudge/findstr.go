package nudge

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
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
func (inv *invocation) readFindstr(args []shellparse.Word) {
	inv.Syntax = ""
	var operands []shellparse.Word
	for _, arg := range args {
		if options := strings.TrimLeft(arg.Text, "/-"); options != arg.Text && len(operands) <= 1 {
			inv.findstrOptions(options, arg.Unknown)
		} else {
			operands = append(operands, arg)
		}
	}
	// A /c: pattern is plain text, and any other is a list of expressions, unless /r or /l say so.
	usual := Fixed
	if len(inv.Patterns) == 0 && len(operands) > 0 {
		for text := range strings.FieldsSeq(operands[0].Text) {
			inv.flag(searchPattern, shellparse.Word{Text: text, Unknown: operands[0].Unknown})
		}
		usual, operands = Basic, operands[1:]
	}
	if inv.Syntax == "" {
		inv.Syntax = usual
	}
	inv.recurse = inv.recurse && len(operands) > 0
	for _, operand := range operands {
		// With /s, the last element of a path names files in every folder below the rest.
		path := withSlashes(shellparse.PowerShell, operand.Text)
		if name := paths.Base(path); inv.recurse && !operand.Unknown {
			inv.flag(include, shellparse.Word{Text: name})
			path = path[:len(path)-len(name)] + "."
		}
		inv.flag(searchPath, shellparse.Word{Text: path, Unknown: operand.Unknown})
	}
}

// findstrOptions applies the options in one word, such as sni or c:text.
func (inv *invocation) findstrOptions(options string, unknown bool) {
	letters, value, hasValue := strings.Cut(options, ":")
	letters = strings.ToLower(letters)
	names := []string{letters}
	if _, _, isOne := findstrOptions.Lookup(letters); !isOne {
		names = strings.Split(letters[:min(len(letters), maxStageArgs)], "")
	}
	for i, name := range names {
		role, mark, ok := findstrOptions.Lookup(name)
		switch takesValue := mark == '='; {
		case !ok || takesValue != (hasValue && i == len(names)-1):
			inv.fail(Unreadable)
		case takesValue:
			inv.flag(role, shellparse.Word{Text: value, Unknown: unknown})
		default:
			inv.flag(role, shellparse.Word{})
		}
	}
}
