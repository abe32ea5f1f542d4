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

const gitSearches wordlist.List = "grep ls-files"

// gitSubcommand returns the word after git's own flags, if there is one.
func gitSubcommand(args []shellparse.Word) (verb getopt.Arg[role]) {
	for _, arg := range getopt.Scan(gitFlags, args) {
		if arg.Kind != getopt.Flag {
			return arg
		}
	}
	return verb
}

// readGit reads the arguments of one of gitSearches.
func (s *searchCommand) readGit(args []shellparse.Word) {
	verb := gitSubcommand(args)
	for _, arg := range getopt.Scan(gitFlags, args[:verb.Index]) {
		s.flag(arg.Role, shellparse.Word{Text: arg.Value, Unknown: args[arg.Index].Unknown})
	}
	s.Tool, args = "git "+verb.Value, args[verb.Index+1:]
	if verb.Value == "grep" {
		s.read(&tool{flags: gitGrepFlags, syntax: pattern.Basic, recurse: true, revisions: true}, args)
		return
	}
	s.flag(listFiles, shellparse.Word{})
	s.read(&tool{syntax: pattern.Glob, recurse: true}, args)
	s.lists = false // its pathspecs aren't read closely enough to be the scope of a grep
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
