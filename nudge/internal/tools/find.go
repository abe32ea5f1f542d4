package tools

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// find's primaries, marked with = where they take a value.
var findPrimaries = flags{
	{searchPattern, "-name= -iname= -path= -ipath= -wholename= -iwholename="},
	{entryType, "-type= -xtype="},
	{execute, "-exec -execdir -ok -okdir"},
	{unanswerable, "-delete -empty -fls= -fprint= -fprint0= -fprintf= -files0-from= -iregex= -regex="},
	{noSearch, "-help --help -version --version"},
	{harmless, `-a -and -amin= -anewer= -atime= -cmin= -cnewer= -context= -ctime= -daystart -depth -executable -false
		-follow -fstype= -gid= -group= -ignore_readdir_race -ilname= -inum= -links= -lname= -ls -maxdepth=
		-mindepth= -mmin= -mount -mtime= -newer= -newermt= -nogroup -noignore_readdir_race -noleaf -nouser -nowarn
		-perm= -print -print0 -printf= -quit -readable -regextype= -samefile= -size= -true -uid= -used= -user=
		-warn -writable -xdev`},
}

const findOptions wordlist.List = "-H -L -P -E -X -d -s -x -O0 -O1 -O2 -O3"

// A findTest is a primary that bears on which files are found.
type findTest struct {
	role  role
	value shellparse.Word
}

// readFind reads find's paths, and the tests that the files it prints must pass.
func (s *searchCommand) readFind(args []shellparse.Word) {
	s.Syntax, s.lists, s.recurse = pattern.Glob, true, true
	for len(args) > 0 && findOptions.Has(args[0].Text) {
		args = args[1:]
	}
	for len(args) > 0 && !strings.HasPrefix(args[0].Text, "-") && args[0].Text != "(" && args[0].Text != "!" {
		s.flag(searchPath, args[0])
		args = args[1:]
	}
	expr := findExpr{find: s, args: args}
	for _, test := range expr.group(nil) {
		s.flag(test.role, test.value)
	}
}

type findExpr struct {
	find *searchCommand
	args []shellparse.Word // what is left to read
}

func (e *findExpr) next() (word shellparse.Word) {
	if len(e.args) > 0 {
		word, e.args = e.args[0], e.args[1:]
	}
	return word
}

// group reads up to a closing parenthesis, and appends its tests unless they are negated or pruned.
func (e *findExpr) group(tests []findTest) []findTest {
	branch, negated := len(tests), false // tests[branch:] stand after the last -o
	for len(e.args) > 0 {
		before := len(tests)
		switch word := e.next().Text; word {
		case ")":
			return tests
		case "!", "-not":
			negated = !negated
			continue
		case "-o", "-or", ",":
			branch = len(tests)
		case "-prune":
			tests = tests[:branch]
		case "(":
			tests = e.group(tests)
		default:
			tests = append(tests, e.primary(word))
		}
		if negated {
			tests, negated = tests[:min(before, len(tests))], false
		}
	}
	return tests
}

func (e *findExpr) primary(word string) (test findTest) {
	role, mark, ok := findPrimaries.Lookup(word)
	switch {
	case !ok:
		e.find.fail(Unreadable)
	case role == execute:
		e.args = e.find.readExec(e.args)
	case mark == '=':
		test.value = e.next()
	}
	test.role = role
	return test
}
