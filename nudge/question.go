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
		if alternatives == nil {
			return Suggestion{}, NotSymbol
		}
		for _, shape := range alternatives {
			r := read(shape)
			// A lone word may yet turn out to be a symbol's other spelling. Nothing else can.
			if readings = merge(readings, r); r.verb == "" && wordLen(shape) < len(shape) || len(readings) > maxNames {
				return Suggestion{}, NotSymbol
			}
		}
	}
	return batch(readings)
}

// read finds the question in one shape.
func read(shape string) reading {
	tokens := tokenize(make([]token, 0, 8), shape)
	if len(tokens) == 1 && !tokens[0].qualified {
		word := tokens[0].text
		if g := tokens[0].grade; g > plainWord || g == plainWord && !definers.Has(word) {
			return reading{VerbSearch, word, g}
		}
		if word == shape && !definers.Has(word) { // "class", not "class " or "^class"
			return reading{name: shape}
		}
	}
	if module, ok := importedModule(shape); ok {
		return reading{VerbImporters, module, plainWord}
	}
	if strings.HasPrefix(strings.TrimPrefix(shape, markStart), "func(") { // a literal, not a method
		return reading{name: shape}
	}
	var m matcher
	for _, form := range forms {
		switch {
		case !m.match(form.template, tokens):
		case form.verb == VerbShow && isSuffix(m.name, shape):
			return reading{name: shape}
		case form.verb != VerbOutline:
			return reading{form.verb, m.name, symbol}
		case variables.Has(tokens[0].text): // most of them are local
			return reading{VerbOutline, "", stockWord}
		default:
			return reading{VerbOutline, "", symbol}
		}
	}
	return reading{name: shape}
}

// isSuffix reports whether the gap before a name stands for the start of it, as in
// "class .*Error". In Go and Kotlin it stands for a receiver.
func isSuffix(name, shape string) bool {
	before, _, found := strings.Cut(shape, markGap+name)
	receiver := strings.Contains(before, "func ") || strings.Contains(before, "fun ")
	return found && (name[0] == '_' && !strings.HasSuffix(name, "__") || strings.HasSuffix(before, " ") && !receiver)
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

// batch makes one command of the readings, if it can answer them all.
func batch(readings []reading) (s Suggestion, reason Reason) {
	if len(readings) == 0 || len(readings) > maxNames {
		return Suggestion{}, NotSymbol
	}
	least := upperCase
	if len(readings) == 1 {
		least = plainWord
	}
	if readings[0].verb == VerbOutline && readings[0].grade >= least && len(readings) == 1 {
		return Suggestion{Verb: VerbOutline}, ""
	}
	s.Verb = readings[0].verb
	for _, r := range readings {
		switch {
		case r.grade < least || r.verb == VerbOutline:
			return Suggestion{}, NotSymbol
		case r.grade == upperCase:
			reason = Doubtful
		}
		if r.verb != s.Verb {
			s.Verb = VerbSearch
		}
		s.Names = append(s.Names, r.name)
	}
	return s, reason
}
