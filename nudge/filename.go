package nudge

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
)

// stockStems name a file's part in a project, or a tool's settings, and not what it defines.
const stockStems wordlist.List = `app conftest constants index init lib main mix mod outputs package program setup spec
	specs startup test tests variables versions
	babel biome bunfig cargo composer dockerignore editorconfig eslint eslintrc gitattributes gitignore gradle jest
	jsconfig npmrc pom prettier prettierrc pyproject readme requirements rollup tailwind tox tsconfig vite vitest webpack`

// fileGlobs returns the patterns of a search by file name, as globs.
func fileGlobs(search *Search) (globs []string) {
	switch search.Syntax {
	case Glob:
		return paths.ExpandBraces(search.Patterns)
	case FileRegexp:
		for _, text := range search.Patterns[:min(len(search.Patterns), maxPatterns)] {
			globs = append(globs, pattern.Globs(text)...)
		}
	}
	return globs
}

// readFileName judges what is left of a glob's last element without its extension
// and outer wildcards. With nothing left, the glob only narrows the search.
func readFileName(glob string) (pattern.Reading, bool) {
	stem, _ := source.SplitExtension(paths.Base(glob))
	stem = strings.TrimRight(strings.TrimLeft(stem, "*?"), "*?.")
	r := pattern.Reading{Question: pattern.Mention, Name: stem, Grade: pattern.GradeOf(stem)}
	// Most snake_case files define nothing by that name.
	if r.Grade == pattern.UpperCase || strings.Contains(stem, "_") || stockStems.Has(strings.ToLower(stem)) {
		r.Grade = pattern.NoName
	}
	return r, stem != ""
}
