package pattern

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A matcher tries the forms on one shape's tokens.
type matcher struct {
	name token // the last that a class of names matched
}

// match reports whether a template covers all the tokens.
func (m *matcher) match(template string, tokens []token) bool {
	if template == "" {
		return len(tokens) == 0
	}
	element, rest, _ := strings.Cut(template, " ")
	if element == "TAIL" {
		return isTail(tokens)
	}
	least, most := 1, 1
	switch element[len(element)-1] {
	case '?':
		least = 0
	case '*':
		least, most = 0, maxTokens
	case '+':
		most = maxTokens
	}
	if least != most {
		element = element[:len(element)-1]
	}
	classes := strings.Split(element, "|")
	for n := 0; ; n++ {
		if n >= least && m.match(rest, tokens[n:]) {
			return true
		}
		if n == most || n == len(tokens) || !slices.ContainsFunc(classes, func(class string) bool { return m.is(class, tokens[n]) }) {
			return false
		}
	}
}

// keywordClasses are the classes that are a list of words.
var keywordClasses = map[string]wordlist.List{
	"MODIFIER": modifiers, "DEFINER": definers, "DECLARER": declarers, "NOUN": nouns,
	"VARIABLE": variables, "PRIMITIVE": primitives, "POINTER": "* &",
}

// nameClasses take any name of a grade, or of a surer one.
var nameClasses = map[string]Grade{"NAME": StockWord, "WORD": PlainWord, "CAPS": UpperCase, "SYMBOL": Symbol}

// is reports whether a token belongs to a class. Anything else in a template is literal.
func (m *matcher) is(class string, t token) bool {
	if least, ok := nameClasses[class]; ok {
		return m.capture(t, least)
	}
	in := func(list wordlist.List) bool { return !t.qualified && list.Has(t.text) }
	switch class {
	case "MEMBER":
		return t.qualified && m.capture(t, Symbol)
	case "UNQUALIFIED": // Cymbal files Ruby's < A::Base under A.
		return !t.qualified && m.capture(t, Symbol)
	case "PARENT": // Without a space, <Base is a tag or a type's argument.
		return t.spaced && startsUpper(t.text) && m.is("UNQUALIFIED", t)
	case "INTERFACE": // By C#'s convention. Any other name after a colon is as likely a variable's type.
		return strings.HasPrefix(t.text, "I") && startsUpper(t.text[1:]) && m.capture(t, Symbol)
	case "MARK": // the end of a Ruby method's name
		if t.spaced || t.text != "!" && t.text != "?" {
			return false
		}
		m.name.text += t.text
		return true
	case "PREFIX":
		return prefixes.Has(strings.TrimRight(t.text, "_"+markWild))
	case "GAP":
		return t.text == markGap
	case "OPEN": // where any name could stand
		return t.text == markGap || t.text == markWild || t.text == markWild+markWild
	case "IDENT":
		return t.word
	case "RECEIVER":
		return t.word || t.text == markGap || in("* [ ] ,")
	case "GENERIC":
		return t.text == markGap || in("< > ' , :") || t.word && len(t.text) == 1
	case "TYPE":
		return t.text == markGap || in("< > [ ] , ? * &") || in(primitives) || t.word && startsUpper(t.text)
	case "ANY":
		return true
	}
	return in(cmp.Or(keywordClasses[class], wordlist.List(class)))
}

func (m *matcher) capture(t token, least Grade) bool {
	if t.grade < least {
		return false
	}
	m.name = t
	return true
}

// isTail reports whether tokens can follow a name in its declaration. A further
// name behind a gap makes the pattern a real regular expression.
func isTail(tokens []token) bool {
	for i, t := range tokens {
		if t.word && !clauses.Has(t.text) && (i == 0 || tokens[i-1].text == markGap) {
			return false
		}
	}
	return len(tokens) == 0 || tokens[0].word || slices.Contains(tailOpeners, tokens[0].text)
}

var tailOpeners = []string{"(", "{", "<", "[", ":", "=", ";", markGap}
