package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
)

const (
	maxNames    = 6 // that one command is asked for
	maxPatterns = 64
)

// A target is one name that a search is about.
type target struct {
	pattern.Reading
	shapes []string // the alternatives of the pattern that have it; none for a file's stem
}

// readPatterns turns a search's patterns into one command's verb and names, or objects to them.
func readPatterns(search *Search) (Verb, []target, Reason) {
	if len(search.Patterns) > maxPatterns {
		return "", nil, NotSymbol
	}
	if slices.ContainsFunc(search.Patterns, func(p string) bool { return len(p) > pattern.MaxBytes }) {
		return "", nil, TooLarge
	}
	var targets []target
	if search.Syntax.byName() {
		for _, glob := range search.fileGlobs() {
			if r, ok := readFileName(glob); ok && len(targets) <= maxNames {
				targets = merge(targets, target{Reading: r})
			}
		}
		return batch(targets)
	}
	for _, text := range search.Patterns {
		shapes := pattern.Shapes(text, pattern.Dialect(search.Syntax))
		if shapes == nil {
			return "", nil, NotSymbol
		}
		for i, shape := range shapes {
			r := pattern.Read(shape)
			// A lone word may yet turn out to be a symbol's other spelling, as in [Ss]tore.
			isHopeless := r.Question == "" && !pattern.IsWord(shape)
			targets = merge(targets, target{r, shapes[i : i+1 : i+1]})
			if isHopeless || len(targets) > maxNames {
				return "", nil, NotSymbol
			}
		}
	}
	return batch(targets)
}

// merge adds a target. If its name has been read already, the surer reading stays.
func merge(targets []target, t target) []target {
	i := slices.IndexFunc(targets, func(seen target) bool {
		return seen.Name == t.Name || strings.EqualFold(seen.Name, t.Name) && seen.Grade != t.Grade
	})
	if i < 0 {
		return append(targets, t)
	}
	seen := &targets[i]
	if len(seen.shapes) < maxPatterns {
		seen.shapes = append(seen.shapes, t.shapes...)
	}
	switch {
	case t.Grade > seen.Grade:
		seen.Reading = t.Reading
	case t.Grade == seen.Grade && t.Question != seen.Question:
		seen.Question = pattern.Mention
	}
	return targets
}

// batch finds the one command that answers all the targets, if there is one.
func batch(targets []target) (Verb, []target, Reason) {
	if len(targets) == 0 || len(targets) > maxNames {
		return "", nil, NotSymbol
	}
	least := pattern.UpperCase
	if len(targets) == 1 {
		least = pattern.PlainWord
	}
	question := targets[0].Question
	if question == pattern.Definitions && targets[0].Grade >= least && len(targets) == 1 {
		return VerbOutline, nil, ""
	}
	for _, t := range targets {
		if t.Grade < least || t.Question == pattern.Definitions {
			return "", nil, NotSymbol
		}
		if t.Question != question {
			question = pattern.Mention
		}
	}
	return Verb(question), targets, doubt(targets)
}

// doubt returns Doubtful if one of the names may be an environment variable.
func doubt(targets []target) Reason {
	if slices.ContainsFunc(targets, func(t target) bool { return t.Grade == pattern.UpperCase }) {
		return Doubtful
	}
	return ""
}

// stockStems name a file's part in a project, or a tool's settings, and not what it defines.
const stockStems wordlist.List = `app conftest constants index init lib main mix mod outputs package program setup spec
	specs startup test tests variables versions
	babel biome bunfig cargo composer dockerignore editorconfig eslint eslintrc gitattributes gitignore gradle jest
	jsconfig npmrc pom prettier prettierrc pyproject readme requirements rollup tailwind tox tsconfig vite vitest webpack`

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
