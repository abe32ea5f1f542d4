// Package pattern finds the question in a search's pattern: which symbol it is about,
// and whether it wants the definition, the calls or something else.
//
// [Shapes] expands a pattern into the texts that it would match, and [Read] tries one of
// those against the forms in forms.go. The agent's own pattern is never run.
package pattern

import "strings"

// A Question is what a pattern wants to know. Its value is the cymbal command that
// answers it.
type Question string

// The questions.
const (
	Mention      Question = "search"    // FindUser
	Definition   Question = "show"      // func FindUser
	Calls        Question = "refs"      // FindUser(
	Implementers Question = "impls"     // implements Reader
	Definitions  Question = "outline"   // ^func
	Importers    Question = "importers" // from app import
)

// A Reading is what one shape asks. Without a Question it asks about no symbol.
type Reading struct {
	Question Question
	Name     string // without a Question, the shape itself
	Grade    Grade  // how surely the shape as a whole is about a symbol
}

// Read finds the question in one shape.
func Read(shape string) Reading {
	nothing := Reading{Name: shape}
	tokens := tokenize(shape)
	if len(tokens) == 1 && !tokens[0].qualified {
		word, grade := tokens[0].text, tokens[0].grade
		if grade > PlainWord || grade == PlainWord && !definers.Has(word) {
			return Reading{Mention, word, grade}
		}
		if word == shape && !definers.Has(word) { // "class" is a word, but "class " and "^class" list classes
			return nothing
		}
	}
	if module, ok := importedModule(shape); ok {
		return Reading{Importers, module, PlainWord}
	}
	if strings.HasPrefix(strings.TrimPrefix(shape, markStart), "func(") { // a function literal, not a method
		return nothing
	}
	form, name := firstForm(tokens)
	if form < 0 {
		return nothing
	}
	switch question := forms[form].question; {
	case question == Definition && isSuffix(name.text, shape), question == Calls && needsQualifier(name):
		return nothing
	case strings.ContainsAny(name.text, "!?"):
		// cymbal search fails on such a name, so it mustn't be batched with other questions.
		return Reading{question, name.text, PlainWord}
	case question != Definitions:
		return Reading{question, name.text, Symbol}
	case variables.Has(tokens[0].text): // most variables are local, and so in no outline
		return Reading{Definitions, "", StockWord}
	}
	return Reading{Definitions, "", Symbol}
}

// firstForm returns the index of the first form that matches, or -1, and the name in it.
func firstForm(tokens []token) (int, token) {
	var m matcher
	for i := range forms {
		if m.match(forms[i].template, tokens) {
			return i, m.name
		}
	}
	return -1, token{}
}

// IsWord reports whether a shape is a single word and nothing else.
func IsWord(shape string) bool { return wordLen(shape) == len(shape) }

// isSuffix reports whether the gap before a name stands for the start of it, as in
// "class .*Error". In Go and Kotlin it stands for a receiver.
func isSuffix(name, shape string) bool {
	before, _, found := strings.Cut(shape, markGap+name)
	isReceiver := strings.Contains(before, "func ") || strings.Contains(before, "fun ")
	isSnakeTail := name[0] == '_' && !strings.HasSuffix(name, "__")
	return found && (isSnakeTail || strings.HasSuffix(before, " ") && !isReceiver)
}

// needsQualifier reports whether a name means little without what stands before it, as
// in Settings::get. Cymbal finds calls by the bare name, and so would list every get.
func needsQualifier(name token) bool {
	return name.grade < Symbol && name.qualifier != "" && name.qualifier != "self" && name.qualifier != "this"
}
