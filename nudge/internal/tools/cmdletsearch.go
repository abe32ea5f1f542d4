package tools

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
	Positional: []role{searchPath, searchPattern},
	Named: flags{
		{searchPath, pathParameters},
		{searchPattern, "-Filter= -Fil= -Fi="},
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
func (s *searchCommand) readSelectString(c *shellparse.Command) {
	args, ok := getopt.Bind(selectStringParameters, c.Params)
	if !ok { // Its paths are unknown, so it counts as a filter only if it is given a pipe.
		s.recurse, s.stdin = true, true
		s.fail(Unreadable)
	}
	for _, r := range []role{givenText, fixed, tally, unanswerable} {
		if args.Has(r) {
			s.flag(r, shellparse.Word{})
		}
	}
	for _, r := range []role{searchPattern, searchPath, include, exclude, trailing} {
		s.flagEach(r, args[r].Values) // Of -Context's two numbers, the later one wins, as it should.
	}
	lister := childItems(args[searchPath].From, orTheirPaths)
	if len(s.Paths) == 0 && !c.Xargs {
		lister = childItems(c.From, filesThemselves)
	}
	if lister != nil {
		s.takeFilesFrom(lister)
	}
}

// readGetChildItem reads a Get-ChildItem as a find.
func (s *searchCommand) readGetChildItem(c *shellparse.Command) {
	args, ok := getopt.Bind(getChildItemParameters, c.Params)
	if !ok {
		s.fail(Unreadable)
	}
	if args.Has(entryType) {
		s.fail(Folders)
	}
	s.Syntax, s.lists = pattern.Glob, true
	s.recurse, s.givesText = args.Has(recursive), args.Has(namesOnly)
	for _, path := range args[searchPath].Values {
		s.childPath(path)
	}
	s.flagEach(searchPattern, slices.Concat(args[searchPattern].Values, args[include].Values))
	s.flagEach(exclude, args[exclude].Values)
	s.narrowByWhere(c)
}

// onlyListsFolder reports whether a Get-ChildItem or a dir is used as ls is, and not as find is.
func (s *searchCommand) onlyListsFolder() bool {
	return (s.Tool == getChildItem || s.Tool == "dir") && !s.recurse && len(s.Patterns) == 0
}

// childPath takes one of Get-ChildItem's paths apart, into a folder and the name to find.
func (s *searchCommand) childPath(value shellparse.Word) {
	value = fromWorkingDirectory(value)
	path := withSlashes(s.dialect, value.Text)
	name := paths.Base(path)
	isSought := paths.HasWildcard(name) || s.recurse && name == path && source.KindOf(name) != source.Any
	if value.Unknown || !isSought || strings.Contains(name, ":") {
		s.flag(searchPath, value)
		return
	}
	s.flag(searchPattern, shellparse.Word{Text: name})
	s.flag(searchPath, shellparse.Word{Text: path[:len(path)-len(name)] + "."})
}

// narrowByWhere adds the names that a Where-Object after a Get-ChildItem asks for.
// Tests that only rule files out are left aside.
func (s *searchCommand) narrowByWhere(c *shellparse.Command) {
	const folderProperties wordlist.List = "$_.directory $_.directoryname"
	const pathProperties = folderProperties + " $_.name $_.basename $_.fullname $_.extension"
	const matchers wordlist.List = "-eq -in -like -match"
	const fileKeepers wordlist.List = whereObject + " " + sortObject
	names := &s.Patterns
	if !s.recurse { // As with ls | grep, the agent looks through one folder and seeks no name.
		names = &s.Globs
	}
	for c = c.To; c != nil && fileKeepers.Has(cmdletOf(c)); c = c.To {
		b := blockOf(c)
		if b.uses("psiscontainer") { // The names may be those of folders.
			names = &s.Globs
		}
		for _, test := range b.comparisons {
			if test.negated || !pathProperties.Has(test.subject) || !matchers.Has(test.operator) {
				continue
			}
			for _, value := range test.values {
				if value.Unknown {
					continue
				}
				wanted := nameGlobs(test, value.Text)
				s.Globs = append(s.Globs, skippedFolders(wanted)...)
				if !folderProperties.Has(test.subject) {
					*names = append(*names, wanted...)
				}
			}
		}
	}
}

// nameGlobs returns the globs of the paths that pass a comparison with one value.
func nameGlobs(test comparison, value string) []string {
	globs := []string{value}
	switch {
	case test.operator == "-match":
		globs = pattern.Globs(value)
	case test.subject == "$_.extension":
		globs[0] = "*" + value
	}
	for i, glob := range globs {
		globs[i] = withSlashes(shellparse.PowerShell, glob)
	}
	return globs
}

// skippedFolders returns vendor/* for a glob such as *vendor*, which is far likelier to ask
// for that well-known folder than for a file.
func skippedFolders(globs []string) (folders []string) {
	for name := range strings.FieldsFuncSeq(strings.Join(globs, "/"), func(r rune) bool { return r == '/' || r == '*' }) {
		if source.IsSkippedFolder(name) {
			folders = append(folders, name+"/*")
		}
	}
	return folders
}

// A feed says what a command accepts as a list of files.
type feed bool

const (
	filesThemselves feed = false // Select-String searches any text that is piped to it, even a path.
	orTheirPaths    feed = true
)

// childItems returns the Get-ChildItem whose files c puts out, perhaps some stages later.
func childItems(c *shellparse.Command, accepted feed) *searchCommand {
	keepsFiles := func(property string) bool {
		return property == "" || accepted == orTheirPaths && strings.EqualFold(strings.TrimPrefix(property, "."), "FullName")
	}
	for ; c != nil && keepsFiles(c.Select); c = stageBefore(c) {
		switch cmdletOf(c) {
		case getChildItem:
			if lister := parseSearch(c); !lister.givesText || accepted == orTheirPaths {
				return lister
			}
			return nil
		case whereObject, sortObject:
		case selectObject:
			if _, expanded := selectedProperties(c); !keepsFiles(expanded) {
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
func (s *searchCommand) takeItems(c *shellparse.Command) {
	if s.unknownPaths == 0 {
		return
	}
	property := itemProperty(s.Paths[0])
	isItem := len(s.Paths) == 1 && (property == "" || strings.EqualFold(property, ".FullName"))
	if lister := childItems(c.From, orTheirPaths); lister != nil && isItem {
		s.takeFilesFrom(lister)
	}
}

// isOnOtherDrive reports whether a PowerShell path is no file's, as with Env:PATH or
// HKLM:/Software, or is relative to another drive's folder, as with D:src.
func isOnOtherDrive(path string) bool {
	drive, _, found := strings.Cut(path, ":")
	return found && drive != "" && !paths.HasDrive(path) && !strings.Contains(drive, "/")
}
