package tools

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// readDir reads cmd's dir as a find, as in cmd /c dir /s /b *Handler*.
func (s *searchCommand) readDir(args []shellparse.Word) {
	const harmlessOptions wordlist.List = "b a-d a:-d on o:n"
	s.Syntax, s.lists = pattern.Glob, true
	s.dialect = shellparse.PowerShell // Its paths have backslashes even when Git Bash starts it.
	var paths []shellparse.Word
	for _, arg := range args {
		if !strings.HasPrefix(arg.Text, "/") {
			paths = append(paths, arg)
			continue
		}
		for option := range strings.FieldsFuncSeq(strings.ToLower(arg.Text), func(r rune) bool { return r == '/' }) {
			if option == "s" {
				s.recurse = true
			} else if !harmlessOptions.Has(option) {
				s.fail(Unreadable)
			}
		}
	}
	for _, path := range paths {
		s.childPath(path)
	}
}
