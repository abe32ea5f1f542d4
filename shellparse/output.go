package shellparse

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	ps "github.com/cymbal-hook/cymbal-hook/shellparse/internal/powershell"
)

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
		return textMethods.Has(strings.ToLower(strings.TrimLeft(n.Text, ".:?")))
	case ps.Operation:
		const void = "[void]"
		return n.Text != ps.Step && !strings.EqualFold(n.Source[:min(len(void), len(n.Source))], void)
	case ps.Group:
		prints, _ := summarize(n)
		return prints
	}
	return false
}
