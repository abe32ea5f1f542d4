package tools

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// rtk shortens the output of the programs that it wraps, but has a grep and a find of its
// own. Given flags that those lack, it runs the real program. Its -l N once set a line's width,
// and is now grep's -l.
var rtkTools = []tool{
	{names: "grep", recurse: true, stdin: true, flags: flags{
		{harmless, "-i -n -w -l# -B= -m= --context-only --max= --max-len= --skip-env --ultra-compact"},
		{trailing, "-A= -C="},
		{include, "-g= --glob="},
		{fileType, "-t= --file-type= --type="},
	}},
	{names: "find", syntax: pattern.Glob, recurse: true, flags: flags{
		{harmless, "-m= --max= --skip-env --ultra-compact"},
		{entryType, "-t= --file-type="},
	}},
}

// readRTK reads the arguments of one of rtkTools, and reports whether they are that.
func (s *searchCommand) readRTK(name string, args []shellparse.Word) bool {
	i := slices.IndexFunc(rtkTools, func(t tool) bool { return t.names.Has(name) })
	if i < 0 || len(args) == 0 {
		return false
	}
	// The first word of "rtk find src" may be a folder, as it is for the real find.
	if first := args[0].Text; name == "find" && !paths.HasWildcard(first) && source.KindOf(first) == source.Any {
		return false
	}
	isUnlisted := func(arg getopt.Arg[role]) bool { return arg.Kind == getopt.Unlisted }
	if slices.ContainsFunc(getopt.Scan(rtkTools[i].flags, args), isUnlisted) {
		return false
	}
	s.read(&rtkTools[i], args)
	for i, text := range s.Patterns { // It accepts grep's way to write alternatives too.
		s.Patterns[i] = strings.ReplaceAll(text, `\|`, "|")
	}
	return true
}
