package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Running these says nothing of how the agent navigates.
const cymbalChores wordlist.List = "completion help hook version"

// noteCymbal records a cymbal command, and each operand in every way that a search
// might spell it: store/db.go:Store.Open stands for Open too.
func (r *Report) noteCymbal(args []shellparse.Word) {
	verb := slices.IndexFunc(args, func(w shellparse.Word) bool { return !strings.HasPrefix(w.Text, "-") })
	if verb < 0 || cymbalChores.Has(args[verb].Text) {
		return
	}
	r.RunsCymbal = true
	for _, arg := range args[verb+1:] {
		if !strings.HasPrefix(arg.Text, "-") && len(r.asked) < maxAsked {
			r.asked = append(r.asked, arg.Text, lastElement(arg.Text), arg.Text[strings.LastIndexAny(arg.Text, ".:")+1:])
		}
	}
}
