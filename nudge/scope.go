package nudge

import (
	"strings"
	"unicode"
)

// maxDir bounds the text that every path of a search is joined to.
const maxDir = 1 << 10

// scope tests that a search looks in the project's source. If that is one named
// file, it returns the file as cymbal should be given it.
func (p project) scope(search *Search) (file string, reason Reason) {
	dir := p.resolve(p.workdir, search.Dir)
	if len(dir) > maxDir || len(p.root) > maxDir {
		return "", TooLarge
	}
	paths, named := search.places(), 0
	for _, name := range paths {
		if strings.HasSuffix(name, "/") { // a folder, whatever it is called
			name += "*"
		}
		kind, reason := p.place(p.resolve(dir, name))
		if reason != "" {
			return "", reason
		}
		if kind == sourceFiles && !hasWildcard(name) {
			named++
		}
	}
	if reason := p.filters(search); reason != "" {
		return "", reason
	}
	if named < len(paths) {
		return "", ""
	}
	if file = p.operand(p.resolve(dir, paths[0]), dir); named > 1 || !isPlainPath(file) {
		return "", NamedFiles
	}
	return file, ""
}

// filters tests the globs and types that narrow a search.
func (p project) filters(search *Search) Reason {
	for _, name := range search.Types {
		if !sourceExtensions.Has(name) && !sourceTypes.Has(name) {
			return NotSource
		}
	}
	wanted, named := 0, 0
	for _, glob := range expandBraces(search.Globs) {
		if strings.HasPrefix(glob, "!") {
			continue
		}
		kind, reason := p.place(p.resolve(p.root, glob))
		if reason != "" {
			return reason
		}
		if wanted++; kind == sourceFiles && !hasWildcard(glob) {
			named++
		}
	}
	if named > 0 && named == wanted {
		return NamedFiles
	}
	for _, glob := range fileGlobs(search) {
		if _, reason := p.place(p.resolve(p.root, glob)); reason != "" {
			return reason
		}
	}
	return ""
}

// place judges one absolute path or glob. Only the part below the working
// directory counts, since a project may itself live under .worktrees or /tmp.
func (p project) place(abs string) (fileKind, Reason) {
	rel, ok := p.relative(abs)
	if !ok {
		return 0, Outside
	}
	kind := kindOf(rel)
	for element := range strings.SplitSeq(rel, "/") {
		switch {
		case strings.HasPrefix(element, ".") || skippedFolders.Has(element):
			return 0, Unindexed
		case kind != sourceFiles && proseFolders.Has(element):
			return 0, NotSource
		}
	}
	if kind == dataFiles {
		return 0, NotSource
	}
	return kind, ""
}

// With the longest name, a path of this length still fits a message of 300 bytes.
const maxPath = 110

// isPlainPath reports whether a path is safe to repeat to the model.
func isPlainPath(p string) bool {
	return len(p) <= maxPath && !strings.ContainsFunc(p, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-+@$()[] :", r)
	})
}
