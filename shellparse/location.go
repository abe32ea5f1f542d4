package shellparse

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// locationCmdlets gives the Bash command that each is like.
var locationCmdlets = getopt.Table[string]{
	{Role: "cd", Flags: "set-location cd chdir sl"},
	{Role: "pushd", Flags: "push-location pushd"},
	{Role: "popd", Flags: "pop-location popd"},
}

var locationParameters = getopt.Cmdlet[role]{
	Named:      flags{{chdir, "-Path= -LiteralPath= -PSPath= -LP="}, {plain, "-PassThru"}},
	Positional: []role{chdir},
}

// locationFunctions are cd and its argument as one word.
const locationFunctions wordlist.List = `cd.. cd\ cd~`

// follow carries out a PowerShell command if it changes location.
func (sh *shell) follow(c *Command) {
	word := strings.ToLower(c.Args[0].Text)
	verb, _, isCmdlet := locationCmdlets.Lookup(word)
	switch {
	case locationFunctions.Has(word):
		sh.move("cd", location(Word{Text: word[len("cd"):]}))
	case len(word) == len("d:") && word[1] == ':': // It goes to wherever that drive was left.
		sh.move("cd", lost())
	case isCmdlet:
		target := lost() // Without a path, versions differ in where they go.
		if args, ok := getopt.Bind(locationParameters, c.Params); ok && len(args[chdir].Values) == 1 {
			target = location(args[chdir].Values[0])
		}
		sh.move(verb, target)
	}
}

// location writes a PowerShell path with forward slashes. It is unknown if it has a
// wildcard, is the next place in the history, or is on a drive such as D:x or HKLM:\.
func location(path Word) Word {
	path.Text = strings.ReplaceAll(path.Text, `\`, "/")
	isOnOtherDrive := strings.Contains(path.Text, ":") && !paths.HasDrive(path.Text)
	path.Unknown = path.Unknown || isOnOtherDrive || path.Text == "+" || paths.HasWildcard(path.Text)
	return path
}
