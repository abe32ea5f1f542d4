package tools

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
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
	{whereObject, ps.WhereObject},
	{forEachObject, ps.ForEachObject},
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
	return cmdletNamed(c.Args[0].Text)
}

func cmdletNamed(name string) string {
	cmdlet, _, _ := cmdletNames.Lookup(strings.ToLower(name))
	return cmdlet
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
		kept, expanded := selectedProperties(c)
		return keepsResult(expanded) && showsAny(kept)
	case groupObject: // It counts, as grep -c does, unless only the groups' names are kept.
		if c.To != nil && cmdletOf(c.To) == selectObject {
			kept, _ := selectedProperties(c.To)
			return slices.Equal(kept, []string{"name"})
		}
	case forEachObject:
		b := blockOf(c)
		return b.onlyFormats() && (b.echoes || showsAny(b.properties))
	}
	return false
}

// showsAny reports whether items that are cut down to some properties still say what was
// found or where, and not only a size or a date. With no properties they aren't cut down.
func showsAny(properties []string) bool {
	return len(properties) == 0 || slices.ContainsFunc(properties, shownProperties.Has)
}

// selectedProperties returns the properties that a Select-Object keeps, in lower case, and the
// one that it puts in the place of each item. The first is nil if it keeps all of them, or if
// one is computed or has a wildcard.
func selectedProperties(c *shellparse.Command) (kept []string, expanded string) {
	args, _ := getopt.Bind(selectObjectParameters, c.Params)
	if args.Has(expands) {
		expanded = args[expands].Values[0].Text
	}
	for _, value := range slices.Concat(args[properties].Values, args[expands].Values) {
		if value.Unknown || paths.HasWildcard(value.Text) {
			return nil, expanded
		}
		kept = append(kept, strings.ToLower(value.Text))
	}
	return kept, expanded
}

// withSlashes writes a path from a command with forward slashes. PowerShell takes a
// backslash for one on every system.
func withSlashes(dialect shellparse.Dialect, path string) string {
	if dialect != shellparse.PowerShell {
		return path
	}
	return strings.ReplaceAll(path, `\`, "/")
}

// fromWorkingDirectory turns a path such as $PWD/src into ./src. It returns any other
// path as it is.
func fromWorkingDirectory(path shellparse.Word) shellparse.Word {
	const spellings wordlist.List = "$pwd ${pwd} $pwd.path $($pwd.path) (get-location) $(get-location) (get-location).path (pwd)"
	first, rest, _ := strings.Cut(withSlashes(shellparse.PowerShell, path.Text), "/")
	if !path.Unknown || !spellings.Has(strings.ToLower(first)) || strings.Contains(rest, "$") {
		return path
	}
	return shellparse.Word{Text: strings.TrimSuffix("./"+rest, "/")}
}
