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

// rtkToolOf returns which of rtkTools a command is, or nil.
func rtkToolOf(c *shellparse.Command) *tool {
	name, args := c.Name(), c.Args[1:]
	i := slices.IndexFunc(rtkTools, func(t tool) bool { return t.names.Has(name) })
	if c.Wrapper != "rtk" || i < 0 || len(args) == 0 {
		return nil
	}
	// The first word of "rtk find src" may be a folder, as it is for the real find.
	startsWithFolder := name == "find" && !paths.HasWildcard(args[0].Text) && source.KindOf(args[0].Text) == source.Any
	isUnlisted := func(arg getopt.Arg[role]) bool { return arg.Kind == getopt.Unlisted }
	if startsWithFolder || slices.ContainsFunc(getopt.Scan(rtkTools[i].flags, args), isUnlisted) {
		return nil
	}
	return &rtkTools[i]
}

func (s *searchCommand) readRTK(t *tool, args []shellparse.Word) {
	s.read(t, args)
	for i, text := range s.Patterns { // It accepts grep's way to write alternatives too.
		s.Patterns[i] = strings.ReplaceAll(text, `\|`, "|")
	}
}
