package nudge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/tools"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A Search is what a search tool was asked, whichever tool it is.
type Search struct {
	// Tool is the name of the program, or of the host's tool.
	Tool string `json:"tool"`
	// Patterns are alternatives, as with grep -e.
	Patterns []string `json:"patterns,omitempty"`
	Syntax   Syntax   `json:"syntax,omitempty"`

	// Dir is where the search runs, if a cd took it away from the call's directory.
	Dir string `json:"dir,omitempty"`
	// Paths are the files and folders to search. None means the whole directory.
	Paths []string `json:"paths,omitempty"`
	// Globs and Types narrow the files, as with rg -g and rg -t.
	Globs []string `json:"globs,omitempty"`
	Types []string `json:"types,omitempty"`

	// WithContext is set if the lines after each match are printed.
	WithContext bool `json:"context,omitempty"`
	// CountOnly is set if the search only counts its matches, or tests for one.
	CountOnly bool `json:"count,omitempty"`
}

// Syntax is the language of a search's patterns.
type Syntax string

// The first four match the text in files, and the last two the names of files.
const (
	Regexp     Syntax = ""            // as in rg, grep -P and hosts' grep tools
	Basic      Syntax = "basic"       // as in grep
	Extended   Syntax = "extended"    // as in grep -E
	Fixed      Syntax = "fixed"       // as in grep -F
	Glob       Syntax = "glob"        // as in find -name and hosts' glob tools
	FileRegexp Syntax = "file-regexp" // as in fd
)

func (s Syntax) byName() bool { return pattern.Dialect(s).ByName() }

// fileGlobs returns the patterns of a search by file name, as globs.
func (s *Search) fileGlobs() []string {
	return pattern.FileGlobs(s.Patterns, pattern.Dialect(s.Syntax))
}

// searchedPaths returns the paths with their braces expanded.
func (s *Search) searchedPaths() []string {
	if len(s.Paths) == 0 {
		return []string{"."}
	}
	// Braces without a comma are part of a name, as in a template's {{project}} folder.
	if !slices.ContainsFunc(s.Paths, func(path string) bool { return strings.Contains(path, ",") }) {
		return s.Paths
	}
	return paths.ExpandBraces(s.Paths)
}

// readCommands records what the commands of a call's line or argv do.
func (a *analysis) readCommands(call Call) {
	if len(call.Argv) > 0 {
		call.Line = call.Dialect.Join(call.Argv...)
	}
	script, err := shellparse.Parser{Dialect: call.Dialect, Aliases: call.Aliases}.Parse(call.Line)
	visitor := tools.Visitor{
		Search:     a.addCommandSearch,
		Read:       func(read tools.Read, obstacle tools.Obstacle) { a.addRead(Read(read), Reason(obstacle)) },
		Query:      a.addQuery,
		Aliases:    call.Aliases,
		StageBytes: &a.stageBytes,
	}
	err = cmp.Or(err, visitor.Visit(script))
	a.report.Err = cmp.Or(err, a.report.Err)
	a.report.MayEdit = a.report.MayEdit || err != nil || tools.MayEdit(script)
}

func (a *analysis) addCommandSearch(s tools.Search, obstacle tools.Obstacle) {
	reason := Reason(obstacle)
	if reason == "" && slices.ContainsFunc(s.Paths, source.IsDotNetOutput) {
		reason = NotSource
	}
	a.add(Search{
		Tool: s.Tool, Patterns: s.Patterns, Syntax: Syntax(s.Syntax),
		Dir: s.Dir, Paths: s.Paths, Globs: s.Globs, Types: s.Types,
		WithContext: s.WithContext, CountOnly: s.CountOnly,
	}, reason)
}
