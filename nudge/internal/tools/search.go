package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/getopt"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A searchCommand holds what the arguments of a command such as rg or find say.
type searchCommand struct {
	Search
	alias     string // the name that it was called by, if that isn't its own
	dialect   shellparse.Dialect
	lists     bool     // it lists files, as find does
	onlyLists bool     // it lists files, and takes no pattern
	recurse   bool     // it enters folders
	stdin     bool     // given a pipe and no path, it reads the pipe
	fed       bool     // a find gives it its files
	takesList bool     // it reads the names of its files from its input
	givesText bool     // it lists names as text, where PowerShell would pass files
	exec      []string // what it runs on each file

	// The obstacles are kept apart. When a find feeds a grep, the grep's unknown
	// path (the {}) no longer matters, while the others still do.
	obstacle, patternObstacle Obstacle
	unknownPaths              int
}

// parseSearch reads a command's arguments. It returns nil unless it is a search tool.
func parseSearch(c *shellparse.Command) *searchCommand {
	name, args := cmp.Or(cmdletOf(c), c.Name()), c.Args[1:]
	i := slices.IndexFunc(searchTools, func(t tool) bool { return t.names.Has(name) })
	s := &searchCommand{Search: Search{Tool: name, Dir: c.Dir.Text}, alias: c.Alias, dialect: c.Dialect}
	if c.Dir.Unknown {
		s.fail(Unreadable)
	}
	switch rtk := rtkToolOf(c); {
	case rtk != nil:
		s.readRTK(rtk, args)
	case name == "find":
		s.readFind(args)
	case name == "findstr":
		s.readFindstr(args)
	case name == "dir" && c.Wrapper == "cmd":
		s.readDir(args)
	case name == selectString:
		s.readSelectString(c)
	case name == getChildItem:
		s.readGetChildItem(c)
	case name == "git" && gitSearches.Has(gitSubcommand(args).Value):
		s.readGit(args)
	case i >= 0:
		s.read(&searchTools[i], args)
	default:
		return nil
	}
	return s
}

// fail keeps the first obstacle.
func (s *searchCommand) fail(obstacle Obstacle) { s.obstacle = cmp.Or(s.obstacle, obstacle) }

// read reads the arguments of a tool that takes a pattern and then paths.
func (s *searchCommand) read(t *tool, args []shellparse.Word) {
	s.Syntax, s.lists, s.recurse, s.stdin = t.syntax, t.syntax.ByName(), t.recurse, t.stdin
	var operands []shellparse.Word
	separator := -1 // how many operands stand before "--"
scan:
	for _, arg := range getopt.Scan(t.flags, args) {
		switch {
		case arg.Kind == getopt.Operand:
			operands = append(operands, args[arg.Index])
		case arg.Kind == getopt.Separator:
			separator = len(operands)
		case arg.Kind == getopt.Unlisted:
			s.unlisted(t, arg.Value)
		case arg.Role == execute:
			s.readExec(args[arg.Index+1:])
			break scan
		case t.commaLists && (arg.Role == include || arg.Role == extension || arg.Role == fileType):
			s.commaList(arg.Role, arg.Value, args[arg.Index].Unknown)
		default:
			s.flag(arg.Role, shellparse.Word{Text: arg.Value, Unknown: args[arg.Index].Unknown})
		}
	}
	if len(s.Patterns) == 0 && len(operands) > 0 && !s.onlyLists {
		s.flag(searchPattern, operands[0])
		operands, separator = operands[1:], separator-1
	}
	for i, operand := range operands {
		if t.revisions && (i < separator || separator < 0 && !isPathspec(withSlashes(s.dialect, operand.Text))) {
			s.fail(History)
		}
		if !t.revisions || !isExcludingPathspec(operand.Text) {
			s.flag(searchPath, operand)
		}
	}
}

// commaList applies each item of a value such as go,py. A leading ! or ^ rules one out.
func (s *searchCommand) commaList(r role, list string, unknown bool) {
	for item := range strings.SplitSeq(list, ",") {
		if rest := strings.TrimLeft(item, "!^"); rest == item {
			s.flag(r, shellparse.Word{Text: item, Unknown: unknown})
		} else if r == include {
			s.flag(exclude, shellparse.Word{Text: rest})
		}
	}
}

func (s *searchCommand) flagEach(r role, values []shellparse.Word) {
	for _, value := range values {
		s.flag(r, value)
	}
}

// flag applies one flag, or an operand that stands for one.
func (s *searchCommand) flag(r role, value shellparse.Word) {
	if value.Unknown && slices.Contains([]role{chdir, include, includeRegexp, extension, fileType}, r) {
		s.fail(Unreadable)
	}
	switch r {
	case searchPattern:
		s.Patterns = append(s.Patterns, value.Text)
		if value.Unknown {
			s.patternObstacle = Unreadable
		}
	case searchPath:
		if s.dialect == shellparse.PowerShell {
			value = fromWorkingDirectory(value)
		}
		s.Paths = append(s.Paths, withSlashes(s.dialect, value.Text))
		if value.Unknown {
			s.unknownPaths++
		} else if s.dialect == shellparse.PowerShell && isOnOtherDrive(s.Paths[len(s.Paths)-1]) {
			s.fail(OtherDrive)
		}
	case exclude:
		s.Globs = append(s.Globs, "!"+value.Text)
	case chdir:
		s.Dir = paths.Join(s.Dir, withSlashes(s.dialect, value.Text))
	case include:
		s.Globs = append(s.Globs, value.Text)
	case includeRegexp:
		s.Globs = append(s.Globs, pattern.Globs(value.Text)...)
	case extension:
		s.Globs = append(s.Globs, "*."+strings.TrimPrefix(value.Text, "."))
	case fileType:
		s.Types = append(s.Types, value.Text)
	case fileList:
		s.takesList = true
		if value.Text != "" && value.Text != "-" {
			s.fail(Unreadable)
		}
	case entryType:
		if !strings.HasPrefix(value.Text, "f") {
			s.fail(Folders)
		}
	case basic, extended, fixed, perl, glob:
		s.Syntax = syntaxes[r]
		if s.lists && r != glob {
			s.Syntax = pattern.FileRegexp
		}
	case trailing:
		s.WithContext = value.Text != "0"
	case recursive:
		s.recurse = value.Text == "" || value.Text == "recurse"
	case tally:
		s.CountOnly = true
	case unanswerable:
		s.fail(Unanswerable)
	case listFiles:
		s.Syntax, s.onlyLists = pattern.Glob, true
		s.fail(NoSearch)
	case noSearch:
		s.fail(NoSearch)
	case givenText:
		s.fail(Filter)
	}
}

// unlisted deals with a flag that the table lacks. Unless it is sure not to take
// the next word as its value, there is no telling which word is the pattern.
func (s *searchCommand) unlisted(t *tool, flag string) {
	name, long := strings.CutPrefix(flag, "--")
	switch {
	case long && (strings.HasPrefix(name, "no") || strings.Contains(name, "=")):
	case long && t.typeFlags:
		s.Types = append(s.Types, name)
	default:
		s.fail(Unreadable)
	}
}

// filters reports whether the tool reads its standard input.
func (s *searchCommand) filters(c *shellparse.Command) bool {
	if len(s.Paths) > 0 {
		return s.Paths[0] == "-" || s.Paths[0] == "/dev/stdin"
	}
	return !s.recurse || s.stdin && c.Stdin != shellparse.Inherited
}

// takeFilesFrom gives a grep the scope of the find that feeds it.
func (s *searchCommand) takeFilesFrom(lister *searchCommand) {
	s.fail(lister.obstacle)
	s.fail(lister.patternObstacle)
	s.fed, s.recurse = true, true
	s.Dir, s.Paths, s.unknownPaths = lister.Dir, lister.Paths, lister.unknownPaths
	s.Globs = slices.Concat(s.Globs, lister.Globs, pattern.FileGlobs(lister.Patterns, lister.Syntax))
}

// pathObstacle objects to paths that the tool can't be seen to search.
func (s *searchCommand) pathObstacle() Obstacle {
	if s.unknownPaths > 0 {
		return Unreadable
	}
	// Without -r, a plain operand is a file whatever it looks like.
	if !s.recurse && !s.lists && len(s.Paths) > 0 && !slices.ContainsFunc(s.Paths, func(p string) bool {
		return paths.HasWildcard(p) || source.KindOf(p) != source.Any
	}) {
		return NamedFiles
	}
	return ""
}

// readExec reads the command after -exec, and returns the words that follow its terminator.
func (s *searchCommand) readExec(args []shellparse.Word) []shellparse.Word {
	s.exec = []string{} // not nil, even if the command is missing
	for i, arg := range args {
		if arg.Text == ";" || arg.Text == "+" {
			return args[i+1:]
		}
		if arg.Unknown {
			s.fail(Unreadable)
		}
		s.exec = append(s.exec, arg.Text)
	}
	return nil
}
