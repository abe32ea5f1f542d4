package nudge

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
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
		return expandBraces(search.Patterns)
	case FileRegexp:
		for _, pattern := range search.Patterns {
			globs = append(globs, regexpGlobs(pattern)...)
		}
	}
	return globs
}

// regexpGlobs approximates a regular expression over file names with globs.
func regexpGlobs(pattern string) []string {
	if len(pattern) > maxPattern {
		return nil
	}
	globs := shapes(pattern, Regexp)
	for i, shape := range globs {
		globs[i] = "*" + strings.Map(func(r rune) rune {
			if r < ' ' {
				return '*'
			}
			return r
		}, strings.TrimSuffix(shape, "."))
	}
	return globs
}

// readFileName judges what is left of a glob's last element without its extension
// and outer wildcards. With nothing left, the glob only narrows the search.
func readFileName(glob string) (reading, bool) {
	stem, _ := splitExtension(lastElement(glob))
	stem = strings.TrimRight(strings.TrimLeft(stem, "*?"), "*?.")
	r := reading{VerbSearch, stem, gradeOf(stem)}
	// Most snake_case files define nothing by that name.
	if r.grade == upperCase || strings.Contains(stem, "_") || stockStems.Has(strings.ToLower(stem)) {
		r.grade = noName
	}
	return r, stem != ""
}
