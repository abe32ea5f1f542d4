package nudge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// An invocation is a search tool's command line, read.
type invocation struct {
	Search
	dialect   shellparse.Dialect
	lists     bool              // it lists files, as find does
	recurse   bool              // it enters folders
	stdin     bool              // given a pipe and no path, it reads the pipe
	fed       bool              // a find gives it its files
	givesText bool              // it lists names as text, where PowerShell would pass files
	exec      []shellparse.Word // what it runs on each file

	// The reasons for silence are kept apart. When a find feeds a grep, the grep's unknown
	// path (the {}) no longer matters, while its other reasons still do.
	reason, patternReason Reason
	unknownPaths          int
}

// toolsWithOwnSyntax are the search tools whose arguments aren't getopt's.
const toolsWithOwnSyntax wordlist.List = "find findstr " + selectString + " " + getChildItem

// invoke reads a command's arguments. It returns nil unless it is a search tool.
func invoke(c *shellparse.Command) *invocation {
	name, args := cmp.Or(cmdletOf(c), c.Name()), c.Args[1:]
	if name == "git" && slices.ContainsFunc(args, func(w shellparse.Word) bool { return w.Text == "grep" }) {
		name = "git grep"
	}
	i := slices.IndexFunc(tools, func(t tool) bool { return t.name == name })
	if isCmdsDir := name == "dir" && c.Wrapper == "cmd"; i < 0 && !isCmdsDir && !toolsWithOwnSyntax.Has(name) {
		return nil
	}
	inv := &invocation{Search: Search{Tool: name, Dir: c.Dir.Text}, dialect: c.Dialect}
	if c.Dir.Unknown {
		inv.fail(Unreadable)
	}
	switch {
	case c.Wrapper == "rtk" && inv.readRTK(name, args):
	case name == "find":
		inv.readFind(args)
	case name == "findstr":
		inv.readFindstr(args)
	case name == "dir":
		inv.readDir(args)
	case name == selectString:
		inv.readSelectString(c)
	case name == getChildItem:
		inv.readGetChildItem(c)
	case name == "git grep":
		args, ok := inv.readGit(args)
		if !ok {
			return nil
		}
		inv.read(&tools[i], args)
	default:
		inv.read(&tools[i], args)
	}
	return inv
}

// fail keeps the first reason for silence.
func (inv *invocation) fail(reason Reason) { inv.reason = cmp.Or(inv.reason, reason) }

// read reads the arguments of a tool that takes a pattern and then paths.
func (inv *invocation) read(t *tool, args []shellparse.Word) {
	inv.Syntax, inv.lists, inv.recurse, inv.stdin = t.syntax, t.syntax.byName(), t.recurse, t.stdin
	operands := make([]shellparse.Word, 0, 8)
	separator := -1 // how many operands stand before "--"
scan:
	for arg := range getopt.Scan(t.flags, args) {
		switch {
		case arg.Kind == getopt.Operand:
			operands = append(operands, args[arg.Index])
		case arg.Kind == getopt.Separator:
			separator = len(operands)
		case arg.Kind == getopt.Unlisted:
			inv.unlisted(t, arg.Value)
		case arg.Role == execute:
			inv.exec = execWords(args[arg.Index+1:])
			break scan
		default:
			inv.flag(arg.Role, shellparse.Word{Text: arg.Value, Unknown: args[arg.Index].Unknown})
		}
	}
	if len(inv.Patterns) == 0 && len(operands) > 0 {
		inv.flag(searchPattern, operands[0])
		operands, separator = operands[1:], separator-1
	}
	for i, operand := range operands {
		if t.revisions && (i < separator || separator < 0 && !isPathspec(withSlashes(inv.dialect, operand.Text))) {
			inv.fail(History)
		}
		if !t.revisions || !isExcludingPathspec(operand.Text) {
			inv.flag(searchPath, operand)
		}
	}
}

// flag applies one flag, or an operand that stands for one.
func (inv *invocation) flag(r role, value shellparse.Word) {
	switch r {
	case searchPattern:
		inv.Patterns = append(inv.Patterns, value.Text)
		if value.Unknown {
			inv.patternReason = Unreadable
		}
	case searchPath:
		if inv.dialect == shellparse.PowerShell {
			value = fromWorkingDirectory(value)
		}
		inv.Paths = append(inv.Paths, withSlashes(inv.dialect, value.Text))
		if value.Unknown {
			inv.unknownPaths++
		} else if inv.dialect == shellparse.PowerShell && isOnOtherDrive(inv.Paths[len(inv.Paths)-1]) {
			inv.fail(Outside)
		}
	case exclude:
		inv.Globs = append(inv.Globs, "!"+value.Text)
	case chdir, include, includeRegexp, extension, fileType:
		if value.Unknown {
			inv.fail(Unreadable)
		}
		inv.narrow(r, value.Text)
	case entryType:
		if !strings.HasPrefix(value.Text, "f") {
			inv.fail(NotSource)
		}
	case basic, extended, fixed, perl, glob:
		inv.Syntax = syntaxes[r]
		if inv.lists && r != glob {
			inv.Syntax = FileRegexp
		}
	case trailing:
		inv.WithContext = value.Text != "0"
	case recursive:
		inv.recurse = value.Text == "" || value.Text == "recurse"
	case tally:
		inv.CountOnly = true
	case unanswerable:
		inv.fail(Unanswerable)
	case noSearch:
		inv.fail(NoSearch)
	}
}

func (inv *invocation) narrow(r role, value string) {
	switch r {
	case chdir:
		if len(inv.Dir) > maxPath {
			inv.fail(TooLarge)
			return
		}
		inv.Dir = paths.Join(inv.Dir, withSlashes(inv.dialect, value))
	case include:
		inv.Globs = append(inv.Globs, value)
	case includeRegexp:
		inv.Globs = append(inv.Globs, pattern.Globs(value)...)
	case extension:
		inv.Globs = append(inv.Globs, "*."+strings.TrimPrefix(value, "."))
	case fileType:
		inv.Types = append(inv.Types, value)
	}
}

// unlisted deals with a flag that the table lacks. Unless it is sure not to take
// the next word as its value, there is no telling which word is the pattern.
func (inv *invocation) unlisted(t *tool, flag string) {
	name, long := strings.CutPrefix(flag, "--")
	switch {
	case long && (strings.HasPrefix(name, "no") || strings.Contains(name, "=")):
	case long && t.typeFlags:
		inv.Types = append(inv.Types, name)
	default:
		inv.fail(Unreadable)
	}
}

// filters reports whether the tool reads its standard input.
func (inv *invocation) filters(c *shellparse.Command) bool {
	if len(inv.Paths) > 0 {
		return inv.Paths[0] == "-" || inv.Paths[0] == "/dev/stdin"
	}
	return !inv.recurse || inv.stdin && c.Stdin != shellparse.Inherited
}

// takeFilesFrom gives a grep the scope of the find that feeds it.
func (inv *invocation) takeFilesFrom(lister *invocation) {
	inv.fail(lister.reason)
	inv.fail(lister.patternReason)
	inv.fed, inv.recurse = true, true
	inv.Dir, inv.Paths, inv.unknownPaths = lister.Dir, lister.Paths, lister.unknownPaths
	inv.Globs = slices.Concat(inv.Globs, lister.Globs, fileGlobs(&lister.Search))
}

// pathReason objects to paths that the tool can't be seen to search.
func (inv *invocation) pathReason() Reason {
	if inv.unknownPaths > 0 {
		return Unreadable
	}
	if slices.ContainsFunc(inv.Paths, isDotNetOutput) {
		return NotSource
	}
	// Without -r, a plain operand is a file whatever it looks like.
	if !inv.recurse && !inv.lists && len(inv.Paths) > 0 && !slices.ContainsFunc(inv.Paths, func(p string) bool {
		return paths.HasWildcard(p) || source.KindOf(p) != source.Any
	}) {
		return NamedFiles
	}
	return ""
}

// isDotNetOutput reports whether a path is in a folder that .NET builds into, such as
// bin/Debug. By itself bin says nothing, since many projects keep scripts there.
func isDotNetOutput(path string) bool {
	const outputs, configurations wordlist.List = "bin obj", "debug release x64 x86"
	parent := ""
	for element := range strings.SplitSeq(strings.ToLower(path), "/") {
		if outputs.Has(parent) && configurations.Has(element) {
			return true
		}
		parent = element
	}
	return false
}

// execWords returns the command after -exec, up to its terminator.
func execWords(args []shellparse.Word) []shellparse.Word {
	end := slices.IndexFunc(args, func(w shellparse.Word) bool { return w.Text == ";" || w.Text == "+" })
	if end >= 0 {
		args = args[:end]
	}
	if len(args) == 0 {
		return []shellparse.Word{{Unknown: true}}
	}
	return args
}
