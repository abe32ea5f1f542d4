package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
)

// A scope is the files that a search looks at.
type scope struct {
	dir       string   // where it runs
	paths     []string // absolute; one that ends in /* is known to be a folder
	globs     []string // filters, with braces expanded
	fileGlobs []string // the patterns of a search by file name
	types     []string
	typed     string // the paths as the agent wrote them, joined by slashes
}

// scopeOf resolves a search's paths, unless they are past a limit.
func (a *analysis) scopeOf(search *Search) (s scope, ok bool) {
	if !a.spend(search.Paths, search.Globs, search.Types) || search.Syntax.byName() && len(search.Patterns) > maxPatterns {
		return s, false
	}
	p, names := a.project, search.places()
	s = scope{dir: p.resolve(p.workdir, search.Dir), globs: paths.ExpandBraces(search.Globs), fileGlobs: fileGlobs(search), types: search.Types}
	if len(s.dir) > maxPath || len(p.agent) > maxPath || !a.spend(names, s.globs, s.fileGlobs) {
		return s, false
	}
	for _, name := range names {
		if strings.HasSuffix(name, "/") { // a folder, whatever it is called
			name += "*"
		}
		s.paths = append(s.paths, p.resolve(s.dir, name))
	}
	s.typed = search.Dir + "/" + strings.Join(names, "/")
	return s, true
}

// test checks that a search looks in the project's source. If that is one named file,
// it returns the file's absolute path.
func (p project) test(s scope) (file string, reason Reason) {
	named := 0
	for _, abs := range s.paths {
		kind, reason := p.place(abs)
		if reason != "" {
			return "", reason
		}
		if rel, _ := p.relative(abs); kind == source.Indexed && !paths.HasWildcard(rel) {
			named++
		}
	}
	switch reason := p.testFilters(s); {
	case reason != "", named < len(s.paths):
		return "", reason
	case named > 1:
		return "", NamedFiles
	}
	return s.paths[0], ""
}

// testFilters checks the globs and types that narrow a search.
func (p project) testFilters(s scope) Reason {
	for _, name := range s.types {
		if !source.IsSourceType(name) {
			return NotSource
		}
	}
	wanted, named := 0, 0
	for _, glob := range s.globs {
		if strings.HasPrefix(glob, "!") {
			continue
		}
		kind, reason := p.place(p.resolve(p.root, glob))
		if reason != "" {
			return reason
		}
		if wanted++; kind == source.Indexed && !paths.HasWildcard(glob) {
			named++
		}
	}
	if named > 0 && named == wanted {
		return NamedFiles
	}
	for _, glob := range s.fileGlobs {
		if _, reason := p.place(p.resolve(p.root, glob)); reason != "" {
			return reason
		}
	}
	return ""
}

// place judges one absolute path or glob. Only the part below the project's root
// counts, since a project may itself live under .worktrees or /tmp.
func (p project) place(abs string) (source.Kind, Reason) {
	rel, ok := p.relative(abs)
	if !ok {
		return 0, Outside
	}
	folded := p.folded(rel)
	kind := source.KindOf(folded)
	for element := range strings.SplitSeq(folded, "/") {
		switch {
		case strings.HasPrefix(element, ".") || source.IsSkippedFolder(element):
			return 0, Unindexed
		case kind != source.Indexed && source.IsProseFolder(element):
			return 0, NotSource
		}
	}
	switch {
	case kind == source.Data:
		return 0, NotSource
	case source.IsGenerated(rel):
		return 0, Generated
	}
	return kind, ""
}

// covers reports whether a search looked at a file, which is given from the repository's root.
func (p project) covers(s scope, file string) bool {
	inPath := func(abs string) bool {
		rel, _ := p.relative(abs)
		_, inFolder := paths.Below(abs, p.resolve(p.root, file))
		// Without a disk, the repository's root may be above what counts as the project's.
		isNamed := p.repository == "" && strings.HasSuffix(abs, "/"+file)
		return inFolder || isNamed || paths.HasWildcard(rel) && paths.Match("/"+rel, file)
	}
	hasType := func(name string) bool { return source.HasType(file, name) }
	return slices.ContainsFunc(s.paths, inPath) && (len(s.types) == 0 || slices.ContainsFunc(s.types, hasType)) &&
		passes(s.globs, "", file) && passes(s.fileGlobs, "*", file) // fd matches a part of the name
}

// passes reports whether a file matches no negated glob, and one of the others if there
// are any. Tools differ in what a glob is relative to and in letter case, so neither counts.
func passes(globs []string, suffix, file string) bool {
	wanted, matched := false, false
	for _, glob := range globs {
		glob, negated := strings.CutPrefix(strings.ToLower(glob), "!")
		match := paths.Match("**/"+glob+suffix, strings.ToLower(file))
		if negated && match {
			return false
		}
		wanted, matched = wanted || !negated, matched || match
	}
	return matched || !wanted
}
