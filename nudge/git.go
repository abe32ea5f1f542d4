package nudge

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

var gitFlags = flags{
	{harmless, "-p -P -c= --no-pager --paginate --no-optional-locks --literal-pathspecs --glob-pathspecs"},
	{chdir, "-C="},
}

// readGit reads git's own flags, and returns the arguments of git grep.
func (inv *invocation) readGit(args []shellparse.Word) ([]shellparse.Word, bool) {
	for arg := range getopt.Scan(gitFlags, args) {
		if arg.Kind != getopt.Flag {
			return args[arg.Index+1:], arg.Value == "grep"
		}
		inv.flag(arg.Role, args[arg.Index])
	}
	return nil, false
}

// sourceFolders are names that a folder is far likelier to have than a branch.
const sourceFolders wordlist.List = "app apps cmd crates include internal lib packages pkg source src test tests"

// isPathspec tells a path from a revision. Git looks at the disk to do that.
func isPathspec(operand string) bool {
	top, _, _ := strings.Cut(operand, "/")
	return top == "" || top == "." || sourceFolders.Has(top) || strings.HasSuffix(operand, "/") ||
		top[0] == ':' || strings.Contains(operand, "*") || source.KindOf(operand) == source.Indexed
}

func isExcludingPathspec(operand string) bool {
	return strings.HasPrefix(operand, ":!") || strings.HasPrefix(operand, ":^") || strings.HasPrefix(operand, ":(exclude")
}
