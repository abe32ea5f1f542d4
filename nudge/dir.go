package nudge

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// readDir reads cmd's dir as a find, as in cmd /c dir /s /b *Handler*.
func (inv *invocation) readDir(args []shellparse.Word) {
	const harmlessOptions wordlist.List = "b a-d a:-d on o:n"
	inv.Syntax, inv.lists = Glob, true
	inv.dialect = shellparse.PowerShell // Its paths have backslashes even when Git Bash starts it.
	var paths []shellparse.Word
	for _, arg := range args {
		if !strings.HasPrefix(arg.Text, "/") {
			paths = append(paths, arg)
			continue
		}
		for option := range strings.FieldsFuncSeq(strings.ToLower(arg.Text), func(r rune) bool { return r == '/' }) {
			if option == "s" {
				inv.recurse = true
			} else if !harmlessOptions.Has(option) {
				inv.fail(Unreadable)
			}
		}
	}
	for _, path := range paths {
		inv.childPath(path)
	}
}
