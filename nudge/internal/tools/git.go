package tools

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

var gitFlags = flags{
	{harmless, "-p -P -c= --no-pager --paginate --no-optional-locks --literal-pathspecs --glob-pathspecs"},
	{chdir, "-C="},
}

// gitSubcommand returns the index of the word after git's own flags, or -1.
func gitSubcommand(args []shellparse.Word) int {
	for _, arg := range getopt.Scan(gitFlags, args) {
		if arg.Kind != getopt.Flag {
			return arg.Index
		}
	}
	return -1
}

// readGit reads the arguments of git grep or git ls-files, and reports whether they are those.
func (s *searchCommand) readGit(args []shellparse.Word) bool {
	verb := gitSubcommand(args)
	if verb < 0 || args[verb].Text != "grep" && args[verb].Text != "ls-files" {
		return false
	}
	for _, arg := range getopt.Scan(gitFlags, args[:verb]) {
		s.flag(arg.Role, shellparse.Word{Text: arg.Value, Unknown: args[arg.Index].Unknown})
	}
	s.Tool = "git " + args[verb].Text
	if args[verb].Text == "ls-files" {
		s.flag(listFiles, shellparse.Word{})
		s.read(&tool{syntax: pattern.Glob, recurse: true}, args[verb+1:])
		s.lists = false // its pathspecs aren't read closely enough to be the scope of a grep
		return true
	}
	s.read(&tool{flags: gitGrepFlags, syntax: pattern.Basic, recurse: true, revisions: true}, args[verb+1:])
	return true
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
