package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

const pathParameters wordlist.List = "-Path= -LiteralPath= -PSPath= -LP="

var selectStringParameters = getopt.Cmdlet[role]{
	Positional: []role{searchPattern, searchPath},
	Named: flags{
		{searchPattern, "-Pattern="},
		{searchPath, pathParameters},
		{include, "-Include="},
		{exclude, "-Exclude="},
		{fixed, "-SimpleMatch"},
		{trailing, "-Context="},
		{tally, "-Quiet"},
		{unanswerable, "-NotMatch"},
		{givenText, "-InputObject="},
		{firstMatch, "-List"},
		{harmless, "-AllMatches -CaseSensitive -Culture= -Encoding= -NoEmphasis -Raw"},
	},
}

// The short names here would be ambiguous, but PowerShell tries the parameters for files,
// such as -File and -ReadOnly, only after the general ones.
var getChildItemParameters = getopt.Cmdlet[role]{
	Positional: []role{searchPath, nameFilter},
	Named: flags{
		{searchPath, pathParameters},
		{nameFilter, "-Filter= -Fil= -Fi="},
		{include, "-Include="},
		{exclude, "-Exclude="},
		{recursive, "-Recurse -Re -R -S -Depth= -D="},
		{entryType, "-Directory -Ad"},
		{namesOnly, "-Name"},
		{harmless, "-File -Af -Force -Fo -FollowSymlink -Hidden -Ah -ReadOnly -System"},
	},
}

// readSelectString reads a Select-String, and takes its scope from a Get-ChildItem that
// feeds it or stands in its path.
func (inv *invocation) readSelectString(c *shellparse.Command) {
	args, ok := bind(selectStringParameters, c)
	if !ok { // Its paths are unknown, so it counts as a filter only if it is given a pipe.
		inv.recurse, inv.stdin = true, true
		inv.fail(Unreadable)
	}
	var lister *invocation
	for _, arg := range args {
		switch {
		case arg.role == givenText:
			inv.fail(Filter)
		case arg.role == searchPath && len(arg.Values) == 1 && len(arg.Commands) > 0:
			lister = childItems(arg.Commands[len(arg.Commands)-1], orTheirPaths)
		case arg.role == searchPath && len(arg.Values) == 1:
			lister = childItems(sourceOf(c, arg.Values[0]), orTheirPaths)
		case len(arg.Values) == 0:
			inv.flag(arg.role, shellparse.Word{})
		}
		for _, value := range arg.Values { // Of -Context's two numbers, the later one wins, as it should.
			inv.flag(arg.role, value)
		}
	}
	if len(inv.Paths) == 0 && !c.Xargs {
		lister = childItems(c.From, filesThemselves)
	}
	if lister != nil {
		inv.takeFilesFrom(lister)
	}
}

// readGetChildItem reads a Get-ChildItem as a find.
func (inv *invocation) readGetChildItem(c *shellparse.Command) {
	inv.Syntax, inv.lists = Glob, true
	args, ok := bind(getChildItemParameters, c)
	if !ok {
		inv.fail(Unreadable)
	}
	inv.recurse = slices.ContainsFunc(args, func(arg boundArg[role]) bool { return arg.role == recursive })
	for _, arg := range args {
		switch arg.role {
		case entryType:
			inv.fail(NotSource)
		case namesOnly:
			inv.givesText = true
		}
		for _, value := range arg.Values {
			switch arg.role {
			case searchPath:
				inv.childPath(value)
			case nameFilter, include:
				inv.flag(searchPattern, value)
			case exclude:
				inv.flag(exclude, value)
			}
		}
	}
	inv.narrowByWhere(c)
}

// onlyListsFolder reports whether a Get-ChildItem or a dir is used as ls is, and not as find is.
func (inv *invocation) onlyListsFolder() bool {
	return (inv.Tool == getChildItem || inv.Tool == "dir") && !inv.recurse && len(inv.Patterns) == 0
}

// childPath takes one of Get-ChildItem's paths apart, into a folder and the name to find.
func (inv *invocation) childPath(value shellparse.Word) {
	value = fromWorkingDirectory(value)
	path := withSlashes(inv.dialect, value.Text)
	name := paths.Base(path)
	isSought := paths.HasWildcard(name) || inv.recurse && name == path && source.KindOf(name) != source.Any
	if value.Unknown || !isSought || strings.Contains(name, ":") {
		inv.flag(searchPath, value)
		return
	}
	inv.flag(searchPattern, shellparse.Word{Text: name})
	inv.flag(searchPath, shellparse.Word{Text: path[:len(path)-len(name)] + "."})
}

// These bound the work on the tests of a Where-Object.
const (
	maxNameGlobs   = 32
	maxNameRegexps = 4
	maxNameBytes   = 128
)

// narrowByWhere adds the names that a Where-Object after a Get-ChildItem asks for.
// Tests that only rule files out are left aside.
func (inv *invocation) narrowByWhere(c *shellparse.Command) {
	const folderProperties wordlist.List = "$_.directory $_.directoryname"
	const pathProperties = folderProperties + " $_.name $_.basename $_.fullname $_.extension"
	const matchers wordlist.List = "eq in like match"
	const fileKeepers wordlist.List = whereObject + " " + sortObject
	globs, regexps, names := 0, 0, &inv.Patterns
	if !inv.recurse { // As with ls | grep, the agent looks through one folder and seeks no name.
		names = &inv.Globs
	}
	for stages := 0; c.To != nil && fileKeepers.Has(cmdletOf(c.To)) && stages < maxStages; stages++ {
		if c = c.To; usesProperty(c, "psiscontainer") { // The names may be those of folders.
			names = &inv.Globs
		}
		for _, test := range comparisons(c) {
			subject := strings.ToLower(test.Subject)
			if test.Negated || !pathProperties.Has(subject) || !matchers.Has(test.Operator) {
				continue
			}
			for _, value := range test.Values {
				if value.Unknown {
					continue
				}
				if test.Operator == "match" {
					regexps++
				}
				if globs > maxNameGlobs || regexps > maxNameRegexps || len(value.Text) > maxNameBytes {
					inv.fail(TooLarge)
					return
				}
				wanted := nameGlobs(test, value.Text)
				if globs += len(wanted); slices.ContainsFunc(wanted, namesSkippedFolder) {
					inv.fail(Unindexed)
				}
				if !folderProperties.Has(subject) {
					*names = append(*names, wanted...)
				}
			}
		}
	}
}

// nameGlobs returns the globs of the paths that pass a comparison with one value.
func nameGlobs(test shellparse.Comparison, value string) []string {
	globs := []string{value}
	switch {
	case test.Operator == "match":
		globs = pattern.Globs(value)
	case strings.EqualFold(test.Subject, "$_.Extension"):
		globs[0] = "*" + value
	}
	for i, glob := range globs {
		globs[i] = withSlashes(shellparse.PowerShell, glob)
	}
	return globs
}

// namesSkippedFolder reports whether a glob such as *node_modules* asks for a folder that
// cymbal stays out of.
func namesSkippedFolder(glob string) bool {
	elements := strings.FieldsFunc(glob, func(r rune) bool { return r == '/' || r == '*' })
	return slices.ContainsFunc(elements, source.IsSkippedFolder)
}

// A feed says what a command accepts as a list of files.
type feed bool

const (
	filesThemselves feed = false // Select-String searches any text that is piped to it, even a path.
	orTheirPaths    feed = true
)

// childItems returns the Get-ChildItem whose files c puts out, perhaps some stages later.
func childItems(c *shellparse.Command, accepted feed) *invocation {
	keepsFiles := func(property string) bool {
		return property == "" || accepted == orTheirPaths && strings.EqualFold(strings.TrimPrefix(property, "."), "FullName")
	}
	for stages := 0; c != nil && keepsFiles(c.Select) && stages < maxStages; c, stages = stageBefore(c), stages+1 {
		switch cmdletOf(c) {
		case getChildItem:
			if lister := invoke(c); !lister.givesText || accepted == orTheirPaths {
				return lister
			}
			return nil
		case whereObject, sortObject:
		case selectObject:
			if !keepsFiles(expandedProperty(c)) {
				return nil
			}
		case forEachObject:
			if len(c.Params) != 1 || len(c.Params[0].Values) != 1 || !keepsFiles(itemProperty(c.Params[0].Values[0].Text)) {
				return nil
			}
		default:
			return nil
		}
	}
	return nil
}

// stageBefore returns the command that feeds c, as one whose output goes on through c. That
// differs from c.From if the files were kept in a variable on the way.
func stageBefore(c *shellparse.Command) *shellparse.Command {
	if c.From == nil {
		return nil
	}
	from := *c.From
	from.To = c
	return &from
}

// itemProperty returns the property in the spellings FullName, $_.FullName,
// "$($_.FullName)" and { $_.FullName }. For $_ alone that is "".
func itemProperty(text string) string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.Trim(text, "{}$() "), "PSItem"), "_")
}

// takeItems gives a search inside ForEach-Object the scope of the Get-ChildItem before
// that, if the current item is what it searches.
func (inv *invocation) takeItems(c *shellparse.Command) {
	if inv.unknownPaths == 0 {
		return
	}
	property := itemProperty(inv.Paths[0])
	isItem := len(inv.Paths) == 1 && (property == "" || strings.EqualFold(property, ".FullName"))
	if lister := childItems(c.From, orTheirPaths); lister != nil && isItem {
		inv.takeFilesFrom(lister)
	}
}

// isOnOtherDrive reports whether a PowerShell path is no file's, as with Env:PATH or
// HKLM:/Software, or is relative to another drive's folder, as with D:src.
func isOnOtherDrive(path string) bool {
	drive, _, found := strings.Cut(path, ":")
	return found && drive != "" && !paths.HasDrive(path) && !strings.Contains(drive, "/")
}
