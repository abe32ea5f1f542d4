package tools

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// The PowerShell commands that have rules of their own.
const (
	selectString  = "Select-String"
	getChildItem  = "Get-ChildItem"
	getContent    = "Get-Content"
	selectObject  = "Select-Object"
	sortObject    = "Sort-Object"
	groupObject   = "Group-Object"
	outString     = "Out-String"
	whereObject   = "Where-Object"
	forEachObject = "ForEach-Object"
)

// These stand for kinds of command.
const (
	printer  = "printer"  // It prints all of its input, or its arguments.
	pathTool = "pathTool" // It rewrites a path and changes nothing.
)

// cmdletNames has the commands' names and aliases, in lower case.
var cmdletNames = getopt.Table[string]{
	{selectString, "select-string sls"},
	{getChildItem, "get-childitem gci ls dir"},
	{getContent, "get-content gc cat type"},
	{selectObject, "select-object select"},
	{sortObject, "sort-object sort get-unique gu"},
	{groupObject, "group-object group"},
	{outString, "out-string"},
	{whereObject, "where-object where ?"},
	{forEachObject, "foreach-object foreach %"},
	{printer, `convertto-json format-custom fc format-list fl format-table ft format-wide fw out-default out-host oh
		tee-object tee write-host write-output write echo`},
	{pathTool, "get-location gl pwd join-path resolve-path rvpa split-path"},
}

// cmdletOf returns which of cmdletNames a command is, or "". With a folder or ".exe" in
// its name, or behind a wrapper, it is a program.
func cmdletOf(c *shellparse.Command) string {
	if c.Dialect != shellparse.PowerShell || c.Wrapper != "" {
		return ""
	}
	cmdlet, _, _ := cmdletNames.Lookup(strings.ToLower(c.Args[0].Text))
	return cmdlet
}

// bind returns a command's arguments with their roles in a cmdlet. A switch that is
// turned off, as by -Recurse:$false, is left out. It fails if PowerShell would, or if
// a switch depends on a variable.
func bind[R comparable](cmdlet getopt.Cmdlet[R], c *shellparse.Command) (args []boundArg[R], ok bool) {
	bound, ok := getopt.Bind(cmdlet, c.Params)
	for _, arg := range bound {
		param := c.Params[arg.Index]
		if arg.Kind == getopt.Switch && len(param.Values) > 0 {
			if value := strings.ToLower(param.Values[0].Text); value != "$true" {
				ok = ok && value == "$false"
				continue
			}
		}
		args = append(args, boundArg[R]{arg.Role, param})
	}
	return args, ok
}

type boundArg[R any] struct {
	role R
	shellparse.Param
}

// shownProperties are those of a match or a file that say what or where it is.
const shownProperties wordlist.List = `basename context directoryname filename fullname line linenumber name path
	postcontext precontext`

// keepsResult reports whether what is selected from a command's output, as by (a).Line or
// (a)[0..9], is still its result, and not a number or a fragment of it.
func keepsResult(selection string) bool {
	if strings.HasPrefix(selection, "[") {
		_, selection, _ = strings.Cut(selection, "]")
	}
	for property := range strings.SplitSeq(strings.ToLower(selection), ".") {
		if property != "" && !shownProperties.Has(property) {
			return false
		}
	}
	return true
}

// cmdletPassesOn is passesOn for the cmdlets that are no searches.
func cmdletPassesOn(c *shellparse.Command) bool {
	switch cmdletOf(c) {
	case sortObject, whereObject, outString, printer, pathTool:
		return true
	case selectObject:
		return keepsResult(expandedProperty(c)) && showsAny(selectedProperties(c))
	case groupObject: // It counts, as grep -c does, unless only the groups' names are kept.
		return c.To != nil && cmdletOf(c.To) == selectObject && slices.Equal(selectedProperties(c.To), []string{"name"})
	case forEachObject:
		// What a block's commands take from the items isn't known.
		runsCommands := slices.ContainsFunc(c.Params, func(p shellparse.Param) bool { return len(p.Commands) > 0 })
		return onlyFormats(c) && (runsCommands || c.Block.Echoes || showsAny(c.Block.Properties))
	}
	return false
}

// showsAny reports whether items that are cut down to some properties still say what was
// found or where, and not only a size or a date. With no properties they aren't cut down.
func showsAny(properties []string) bool {
	return len(properties) == 0 || slices.ContainsFunc(properties, shownProperties.Has)
}

// selectedProperties returns the properties that a Select-Object keeps, in lower case. It
// returns nil if it keeps all of them, or if one is computed or has a wildcard.
func selectedProperties(c *shellparse.Command) (names []string) {
	args, _ := bind(selectObjectParameters, c)
	for _, arg := range args {
		if arg.role != properties && arg.role != expands {
			continue
		}
		for _, value := range arg.Values {
			if value.Unknown || paths.HasWildcard(value.Text) {
				return nil
			}
			names = append(names, strings.ToLower(value.Text))
		}
	}
	return names
}

// expandedProperty returns the property that a Select-Object puts in the place of each item.
func expandedProperty(c *shellparse.Command) string {
	args, _ := bind(selectObjectParameters, c)
	for _, arg := range args {
		if arg.role == expands {
			return arg.Values[0].Text
		}
	}
	return ""
}

// onlyFormats reports whether a ForEach-Object prints something for its items, and runs
// no command that does anything else with them.
func onlyFormats(c *shellparse.Command) bool {
	prints := c.Block.Prints
	for _, param := range c.Params {
		for _, inner := range param.Commands {
			cmdlet := cmdletOf(inner)
			isHarmless := cmdlet == printer || cmdlet == outString || cmdlet == pathTool
			if !isHarmless || inner.Stdout == shellparse.File {
				return false
			}
			prints = prints || inner.Stdout != shellparse.Captured
		}
		if !param.IsBlock && len(param.Values) == 1 { // % FullName
			property := param.Values[0].Text
			prints = prints || keepsResult(property) || strings.EqualFold(property, "ToString")
		}
	}
	extracts := usesProperty(c, "matches") && !usesProperty(c, "line") // as grep -o and grep -c do
	return prints && !extracts
}

func usesProperty(c *shellparse.Command, name string) bool {
	return slices.Contains(c.Block.Properties, name)
}

// comparisons returns the tests of a Where-Object or ForEach-Object, whether they are in
// a block or are written as in "where Name -like a*".
func comparisons(c *shellparse.Command) []shellparse.Comparison {
	params := c.Params
	if len(params) > 0 && strings.EqualFold(params[0].Name, "Property") {
		params = params[1:]
	}
	isSimple := len(params) == 3 && len(params[0].Values) == 1 && params[1].Name != "" && params[2].Name == ""
	if isSimple && !params[0].IsBlock {
		operator := strings.ToLower(params[1].Name)
		return []shellparse.Comparison{{Subject: "$_." + params[0].Values[0].Text, Operator: operator, Values: params[2].Values}}
	}
	return c.Block.Comparisons
}

// withSlashes writes a path from a command with forward slashes. PowerShell takes a
// backslash for one on every system.
func withSlashes(dialect shellparse.Dialect, path string) string {
	if dialect != shellparse.PowerShell {
		return path
	}
	return strings.ReplaceAll(path, `\`, "/")
}
