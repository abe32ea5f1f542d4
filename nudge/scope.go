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
	file      string   // the one of them, if it is a named source file
	globs     []string // filters, with braces expanded; one that is anchored is absolute
	fileGlobs []string // the patterns of a search by file name
	byName    bool
	types     []string
	typed     string // the paths as the agent wrote them, joined by slashes
}

// scopeOf resolves a search's paths, unless they are past a limit.
func (a *analysis) scopeOf(search *Search) (s scope, ok bool) {
	if !a.spend(search.Paths, search.Globs, search.Types) || search.Syntax.byName() && len(search.Patterns) > maxPatterns {
		return s, false
	}
	p, names := a.project, search.searchedPaths()
	s = scope{dir: p.resolve(p.workdir, search.Dir), globs: paths.ExpandBraces(search.Globs), fileGlobs: search.fileGlobs(), byName: search.Syntax.byName(), types: search.Types}
	if len(s.dir) > maxPath || len(p.agent) > maxPath || !a.spend(names, s.globs, s.fileGlobs) {
		return s, false
	}
	for _, name := range names {
		if strings.HasSuffix(name, "/") { // a folder, whatever it is called
			name += "*"
		}
		s.paths = append(s.paths, p.resolve(s.dir, name))
	}
	s.globs = slices.Clone(s.globs)
	for i, glob := range s.globs {
		s.globs[i] = s.anchor(glob)
	}
	s.typed = search.Dir + "/" + strings.Join(names, "/")
	return s, true
}

// spend counts paths against the limits, and reports whether they are within them.
func (a *analysis) spend(lists ...[]string) bool {
	for _, list := range lists {
		a.paths += len(list)
		if a.paths > maxPaths || slices.ContainsFunc(list, func(p string) bool { return len(p) > maxPath }) {
			return false
		}
	}
	return true
}

// anchor makes a glob such as /store/** absolute. As in .gitignore, its slash stands for
// the folder in which the search runs, unless it is the start of a real path.
func (s scope) anchor(glob string) string {
	pattern := strings.TrimPrefix(glob, "!")
	isIn := func(folder string) bool { return strings.HasPrefix(pattern, strings.TrimSuffix(folder, "/*")+"/") }
	if !strings.HasPrefix(pattern, "/") || isIn(s.dir) || slices.ContainsFunc(s.paths, isIn) {
		return glob
	}
	return strings.TrimSuffix(glob, pattern) + s.dir + pattern
}

// touchesSource reports whether any of what a search looks at is the project's source.
func (p project) touchesSource(s scope) bool {
	hasSource := func(names []string) bool {
		wanted := keep(names, func(name string) bool { return !strings.HasPrefix(name, "!") })
		return len(wanted) == 0 || slices.ContainsFunc(wanted, func(name string) bool { return p.checkCode(p.resolve(p.root, name)) == "" })
	}
	hasType := len(s.types) == 0 || slices.ContainsFunc(s.types, source.IsCodeType)
	return hasType && hasSource(s.paths) && hasSource(s.globs) && hasSource(s.fileGlobs)
}

// checkCode is [project.classify] that also accepts the languages that cymbal doesn't read.
func (p project) checkCode(abs string) Reason {
	_, reason := p.classify(abs)
	if reason == NotSource && source.IsCode(p.folded(abs)) {
		_, reason = p.classify(abs + ".go") // its folders decide, as for any other source
	}
	return reason
}

// checkScope checks that a search looks in the project's source. If that is one named file,
// it returns the file's absolute path.
func (p project) checkScope(s scope) (file string, reason Reason) {
	named := 0
	for _, abs := range s.paths {
		kind, reason := p.classify(abs)
		if reason != "" {
			return "", reason
		}
		if rel, _ := p.relative(abs); kind == source.Indexed && !paths.HasWildcard(rel) {
			named++
		}
	}
	switch reason := p.checkFilters(s); {
	case reason != "", named < len(s.paths):
		return "", reason
	case named > 1:
		return "", NamedFiles
	}
	return s.paths[0], ""
}

// checkFilters checks the globs and types that narrow a search.
func (p project) checkFilters(s scope) Reason {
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
		kind, reason := p.classify(p.resolve(p.root, glob))
		if reason != "" {
			return reason
		}
		wanted++
		if kind == source.Indexed && !paths.HasWildcard(glob) {
			named++
		}
	}
	if named > 0 && named == wanted {
		return NamedFiles
	}
	for _, glob := range s.fileGlobs {
		if _, reason := p.classify(p.resolve(p.root, glob)); reason != "" {
			return reason
		}
	}
	return ""
}

// classify judges one absolute path or glob. Only the part below the project's root
// counts, since a project may itself live under .worktrees or /tmp.
func (p project) classify(abs string) (source.Kind, Reason) {
	rel, ok := p.relative(abs)
	if !ok {
		return 0, Outside
	}
	folded := p.folded(rel)
	kind := source.KindOf(folded)
	for element := range strings.SplitSeq(folded, "/") {
		switch {
		case source.IsUnindexed(element):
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
		p.passes(s.globs, "", file) && p.passes(s.fileGlobs, "*", file) // fd matches a part of the name
}

// passes reports whether a file matches no negated glob, and one of the others if there
// are any. Tools differ in what a glob is relative to and in letter case, so neither counts.
func (p project) passes(globs []string, suffix, file string) bool {
	wanted, matched := false, false
	for _, glob := range globs {
		glob, negated := strings.CutPrefix(strings.ToLower(glob), "!")
		anchored, isAnchored := strings.CutPrefix(glob, strings.ToLower(p.root)+"/")
		if isAnchored {
			glob = "/" + anchored
		} else {
			glob = "**/" + glob
		}
		match := paths.Match(glob+suffix, strings.ToLower(file))
		if negated && match {
			return false
		}
		wanted, matched = wanted || !negated, matched || match
	}
	return matched || !wanted
}
