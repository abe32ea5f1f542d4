package nudge

import (
	"slices"
	"strings"
)

// maxNames is the most that one command is asked for.
const maxNames = 6

// A reading is what one alternative of a pattern asks.
type reading struct {
	verb  Verb
	name  string // for noName, the shape itself
	grade grade
}

// ask turns a search's patterns into one command, or objects to them.
func ask(search *Search) (Suggestion, Reason) {
	if len(search.Patterns) > maxAlternatives {
		return Suggestion{}, NotSymbol
	}
	if slices.ContainsFunc(search.Patterns, func(p string) bool { return len(p) > maxPattern }) {
		return Suggestion{}, TooLarge
	}
	readings := make([]reading, 0, 8)
	if search.Syntax.byName() {
		for _, glob := range fileGlobs(search) {
			if r, ok := readFileName(glob); ok {
				readings = merge(readings, r)
			}
		}
		return batch(readings)
	}
	for _, pattern := range search.Patterns {
		alternatives := shapes(pattern, search.Syntax)
		if alternatives == nil || len(readings)+len(alternatives) > maxAlternatives {
			return Suggestion{}, NotSymbol
		}
		for _, shape := range alternatives {
			readings = merge(readings, read(shape))
		}
	}
	return batch(readings)
}

// read finds the question in one shape.
func read(shape string) reading {
	tokens := tokenize(make([]token, 0, maxTokens), shape)
	if len(tokens) == 1 && !tokens[0].qualified {
		word := tokens[0].text
		if g := gradeOf(word); g > plainWord || g == plainWord && !definers.Has(word) {
			return reading{VerbSearch, word, g}
		}
		if word == shape && !definers.Has(word) { // "class", not "class " or "^class"
			return reading{name: shape}
		}
	}
	if module, ok := importedModule(shape); ok {
		return reading{VerbImporters, module, plainWord}
	}
	var m matcher
	for _, form := range forms {
		switch {
		case !m.match(form.template, tokens):
		case form.verb != VerbOutline:
			return reading{form.verb, m.name, symbol}
		case variables.Has(tokens[len(tokens)-1].text): // most of them are local
			return reading{VerbOutline, "", stockWord}
		default:
			return reading{VerbOutline, "", symbol}
		}
	}
	return reading{name: shape}
}

// merge adds a reading, unless the same name has been read in another way.
func merge(readings []reading, r reading) []reading {
	i := slices.IndexFunc(readings, func(seen reading) bool {
		return seen.name == r.name || strings.EqualFold(seen.name, r.name) && seen.grade != r.grade
	})
	switch {
	case i < 0:
		return append(readings, r)
	case r.grade > readings[i].grade:
		readings[i] = r
	case r.grade == readings[i].grade && r.verb != readings[i].verb:
		readings[i].verb = VerbSearch
	}
	return readings
}

// batch makes one command of the readings, if most of them are symbols.
func batch(readings []reading) (s Suggestion, reason Reason) {
	least := symbol
	if len(readings) == 1 {
		switch r := readings[0]; {
		case r.verb == VerbOutline && r.grade == symbol:
			return Suggestion{Verb: VerbOutline}, ""
		case r.grade == upperCase:
			return Suggestion{}, Doubtful
		}
		least = plainWord
	}
	for _, r := range readings {
		if r.grade < least || r.verb == VerbOutline {
			continue
		}
		if s.Verb != "" && s.Verb != r.verb {
			r.verb = VerbSearch
		}
		s.Verb, s.Names = r.verb, append(s.Names, r.name)
	}
	if len(s.Names) > maxNames || 2*len(s.Names) <= len(readings) {
		return Suggestion{}, NotSymbol
	}
	return s, ""
}
