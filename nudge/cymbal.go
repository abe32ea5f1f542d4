package nudge

import (
	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Running these says nothing of how the agent navigates.
const cymbalChores wordlist.List = "completion help hook index update version"

var cymbalFlags = flags{
	{noSearch, "-h --help --version"},
	{harmless, "-d= --db= -n= --limit= -C= --context= --path= --exclude="},
}

// readCymbal records a cymbal command, if it is a query.
func (a *analysis) readCymbal(c *shellparse.Command) {
	var operands []string
	for arg := range getopt.Scan(cymbalFlags, c.Args[1:]) {
		if arg.Kind == getopt.Operand {
			operands = append(operands, arg.Value)
		} else if arg.Role == noSearch {
			return
		}
	}
	if len(operands) == 0 || cymbalChores.Has(operands[0]) {
		return
	}
	a.addQuery(c.Dir.Text, operands[1:])
}
