// Package tools reads a script as the searches, the reads and the cymbal queries in it.
//
// It knows each tool's flags, and where a pipeline takes a result. Whether a path is
// the project's source, or a pattern names a symbol, is for its caller to judge.
package tools

import (
	"cmp"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A Search is what a search tool was asked. Package nudge documents the fields.
type Search struct {
	Tool                   string
	Patterns               []string
	Syntax                 pattern.Dialect
	Dir                    string
	Paths, Globs, Types    []string
	WithContext, CountOnly bool
}

// A Read is what a tool was asked to print of one file. Package nudge documents the fields.
type Read struct {
	Tool, Dir, Path          string
	IsGlob                   bool
	First, Last, Tail, Bytes int
}

// An Obstacle is a fact of the command line that keeps a search or a read from being judged
// by its fields alone. Its value is the code of a nudge.Reason.
type Obstacle string

// The obstacles, with examples.
const (
	NoSearch     Obstacle = "no-search"    // rg --help
	TooLarge     Obstacle = "too-large"    // past a limit
	Unreadable   Obstacle = "unreadable"   // rg "$name"
	Filter       Obstacle = "filter"       // go test | grep FAIL
	History      Obstacle = "history"      // git grep Foo main
	Consumed     Obstacle = "consumed"     // rg Foo | wc -l
	Unanswerable Obstacle = "unanswerable" // rg -v Foo
	OtherDrive   Obstacle = "outside"      // gci -r HKLM:
	Folders      Obstacle = "not-source"   // find -type d
	NamedFiles   Obstacle = "named-files"  // grep Foo bin/deploy
)

// A Visitor is told what a script does.
type Visitor struct {
	Search func(Search, Obstacle)
	Read   func(Read, Obstacle)
	// Query gets the operands of a cymbal query, and the folder that it runs in.
	Query func(dir string, operands []string)
	// Aliases are those that the script was parsed with. They apply behind -exec too.
	Aliases map[string]string
	// StageBytes counts the work against a limit. The scripts of one step share it.
	StageBytes *int
}

// Each search and read looks along its pipeline, and many can share one, as in
// { a; b; } | c. maxStageBytes bounds the arguments that are looked at, again and again.
const maxStageBytes = 256 << 10

// Visit goes through a script's commands in order. It fails if it had to leave some out.
func (v *Visitor) Visit(script shellparse.Script) error {
	for _, c := range script.Commands {
		switch {
		case c.Name() == "cymbal":
			v.cymbal(c)
		case v.canFollow(c):
			v.command(c)
		}
	}
	if *v.StageBytes > maxStageBytes {
		return fmt.Errorf("%w: its pipelines are too long to follow", shellparse.ErrLimit)
	}
	return nil
}

// canFollow counts c's pipeline against maxStageBytes, and reports whether it is within that.
func (v *Visitor) canFollow(c *shellparse.Command) bool {
	for stage := c; stage != nil && v.spend(stage); {
		stage = stage.From
	}
	for stage := c.To; stage != nil && v.spend(stage); {
		stage = stage.To
	}
	return *v.StageBytes <= maxStageBytes
}

// spend counts one stage, and any pipeline whose output is among its arguments.
func (v *Visitor) spend(c *shellparse.Command) bool {
	if *v.StageBytes > maxStageBytes {
		return false
	}
	for _, arg := range c.Args {
		*v.StageBytes += len(arg.Text) + len(" ")
	}
	for _, param := range c.Params {
		if param.From != nil {
			v.canFollow(param.From)
		}
	}
	return true
}

// command reports the read or the search that a command is.
func (v *Visitor) command(c *shellparse.Command) {
	if r, ok := parseRead(c); ok {
		v.reads(r, c)
	} else if s := parseSearch(c); s != nil && !s.onlyListsFolder() {
		v.search(s, c)
	}
}

// search reports a search, or the one that it runs with -exec.
func (v *Visitor) search(s *searchCommand, c *shellparse.Command) {
	if inner := v.executed(s, c); inner != nil {
		inner.takeFilesFrom(s)
		s = inner
	}
	switch {
	case s.lists:
	case c.Xargs && c.Dialect == shellparse.PowerShell && len(s.Paths) > 0:
		s.takeItems(c)
	case c.Xargs || s.takesList:
		if lister := upstream(c); lister != nil {
			s.takeFilesFrom(lister)
		} else {
			s.fail(Unreadable)
		}
	case !s.fed && s.filters(c):
		s.obstacle = Filter
	}
	if s.exec != nil || !isSeen(c) {
		s.fail(Consumed)
	}
	s.Tool = cmp.Or(s.alias, s.Tool)
	v.Search(s.Search, cmp.Or(s.obstacle, s.pathObstacle(), s.patternObstacle))
}

// executed returns the search that a find runs on its files, if that is all that it runs.
func (v *Visitor) executed(find *searchCommand, c *shellparse.Command) *searchCommand {
	if find.exec == nil {
		return nil
	}
	parser := shellparse.Parser{Dialect: c.Dialect, Aliases: v.Aliases}
	script, _ := parser.Parse(c.Dialect.Join(find.exec...)) // An error leaves no commands.
	if len(script.Commands) != 1 || script.Commands[0].Dir.Text != "" || !isSeen(script.Commands[0]) {
		return nil
	}
	if s := parseSearch(script.Commands[0]); s != nil && !s.lists {
		return s
	}
	return nil
}
