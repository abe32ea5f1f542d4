package nudge

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/files"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Running these says nothing of how the agent navigates.
const cymbalChores wordlist.List = "completion help hook index update version"

var cymbalFlags = flags{
	{noSearch, "-h --help --version"},
	{harmless, "-d= --db= -n= --limit= -C= --context= --path= --exclude="},
}

// noteCymbal records a cymbal query, and each operand in every way that a search
// might spell it: store/db.go:Store.Open stands for Open too.
func (r *Report) noteCymbal(args []shellparse.Word) {
	var operands []string
	for arg := range getopt.Scan(cymbalFlags, args) {
		if arg.Kind == getopt.Operand {
			operands = append(operands, arg.Value)
		} else if arg.Role == noSearch {
			return
		}
	}
	if len(operands) == 0 || cymbalChores.Has(operands[0]) {
		return
	}
	r.RunsCymbal = true
	for _, operand := range operands[1:] {
		if len(r.asked) < maxAsked {
			r.asked = append(r.asked, operand, files.Base(operand), operand[strings.LastIndexAny(operand, ".:")+1:])
		}
	}
}
