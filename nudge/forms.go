package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// Keywords of the languages that cymbal indexes, by how surely the next word is a
// name that is being defined.
const (
	// Nobody writes these in a sentence.
	definers wordlist.List = "func def fn fun defp defmacro defmacrop defmodule defprotocol defguard"
	// These are English too, but often stand before a lower-case name.
	declarers wordlist.List = "class function struct mod"
	// These are English, and count only before something that looks like a symbol.
	nouns wordlist.List = `type interface enum trait object record protocol extension mixin module namespace
		union typealias message service rpc actor`
	variables wordlist.List = "const var val"

	modifiers wordlist.List = `export pub async public private protected internal static final abstract default
		override virtual open sealed data case partial inline extern unsafe suspend local declare readonly const typedef`
	primitives wordlist.List = "void int long bool boolean char float double byte string size_t auto unsigned"
	// What may stand after a name in its declaration.
	clauses wordlist.List = "struct interface func extends implements with where do for string int int64 uint8 map error"
)

// A form is one way of asking for a symbol. The first that matches decides.
//
// A template is a row of elements, each a literal token or one of the classes in
// [matcher.is]. "a|b" is a choice, and the suffixes ?, * and + repeat as usual.
// The last of NAME, WORD, CAPS, SYMBOL and MEMBER to match is the name asked for.
var forms = []struct {
	verb     Verb
	template string
}{
	{VerbRefs, "await? NAME ( GAP? )?"},
	{VerbRefs, "MEMBER"},
	{VerbRefs, "new SYMBOL (? )?"},

	{VerbShow, "MODIFIER* DEFINER NAME TAIL"},
	{VerbShow, "MODIFIER* DECLARER WORD TAIL"},
	{VerbShow, "MODIFIER* enum? DECLARER|NOUN SYMBOL TAIL"},
	{VerbShow, "MODIFIER* DECLARER|type|interface|enum|trait NAME (|{|=|struct|interface ANY*"},
	{VerbShow, "MODIFIER+ GAP? DEFINER|DECLARER|NOUN NAME TAIL"},
	{VerbShow, "MODIFIER* GAP? DEFINER|DECLARER|NOUN GAP SYMBOL TAIL"},
	{VerbShow, "MODIFIER* VARIABLE CAPS"},
	{VerbShow, "const CAPS = (|async|function ANY*"}, // JavaScript's functions
	{VerbShow, "MODIFIER* function|fun POINTER|GENERIC+ SYMBOL TAIL"},
	{VerbShow, "MODIFIER* async|public|private|protected|static MODIFIER* TYPE* SYMBOL"},
	{VerbShow, "export|pub VARIABLE|let CAPS TAIL"},
	{VerbShow, "func ( RECEIVER+ ) NAME TAIL"},             // Go methods
	{VerbShow, "func ( RECEIVER* GAP )? GAP? SYMBOL TAIL"}, // func \(.*Open
	{VerbShow, "func GAP RECEIVER* ) NAME TAIL"},
	{VerbShow, ") SYMBOL ("},
	{VerbShow, "SYMBOL struct|interface {?"},                            // Go, inside type ( … )
	{VerbShow, "pub ( ANY ) MODIFIER* DEFINER|DECLARER|NOUN NAME TAIL"}, // Rust's pub(crate)
	{VerbShow, "MODIFIER* PRIMITIVE+ POINTER* NAME ( ANY*"},             // C, C++, Java, C#, Dart
	{VerbShow, "MODIFIER* void SYMBOL"},
	{VerbShow, "MODIFIER+ TYPE* NAME ( ANY*"},
	{VerbShow, "MODIFIER+ PRIMITIVE WORD"},
	{VerbShow, "local? function IDENT : NAME TAIL"},   // Lua
	{VerbShow, "NAME ( ) {"},                          // shell
	{VerbShow, `variable|module|output " NAME "? {?`}, // Terraform
	{VerbSearch, `resource|data " SYMBOL "? ANY*`},    // indexed as type.name
	{VerbSearch, "export|pub|public GAP SYMBOL TAIL"}, // may be a re-export

	{VerbImpls, "MODIFIER* class|interface? OPEN* implements|extends GAP? CAPS TAIL"},
	{VerbImpls, "impl GENERIC* SYMBOL GENERIC* for ANY*"},
	{VerbImpls, "class OPEN+ ( GAP? SYMBOL GAP? )|,? :?"}, // Python
	{VerbImpls, "class|struct|extension OPEN+ :|< GAP? public? SYMBOL TAIL"},
	{VerbImpls, "defimpl SYMBOL"},
	{VerbSearch, "impl GENERIC* SYMBOL {?"},

	{VerbOutline, "MODIFIER* DEFINER|DECLARER|NOUN|VARIABLE|impl|resource OPEN* struct|interface|(?"},
	{VerbOutline, "MODIFIER* DEFINER|class PREFIX OPEN*"},
	{VerbOutline, "func ( RECEIVER+ )?"},
	{VerbOutline, "export|pub|public|private|protected MODIFIER*"},
}

// A matcher tries the forms on one shape's tokens.
type matcher struct{ name string }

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
	for n := 0; ; n++ {
		if n >= least && m.match(rest, tokens[n:]) {
			return true
		}
		if n == most || n == len(tokens) || !m.isAny(element, tokens[n]) {
			return false
		}
	}
}

func (m *matcher) isAny(element string, t token) bool {
	for element != "" {
		var choice string
		if choice, element, _ = strings.Cut(element, "|"); m.is(choice, t) {
			return true
		}
	}
	return false
}

func (m *matcher) is(class string, t token) bool {
	in := func(list wordlist.List) bool { return t.grade < upperCase && !t.qualified && list.Has(t.text) }
	switch class {
	case "NAME":
		return m.capture(t, stockWord)
	case "WORD":
		return m.capture(t, plainWord)
	case "SYMBOL":
		return m.capture(t, symbol)
	case "CAPS": // a symbol, or an upper-case name
		return m.capture(t, upperCase)
	case "MEMBER":
		return t.qualified && m.capture(t, symbol)
	case "MODIFIER":
		return t.modifier
	case "DEFINER":
		return in(definers)
	case "DECLARER":
		return in(declarers)
	case "NOUN":
		return in(nouns)
	case "VARIABLE":
		return in(variables)
	case "PRIMITIVE":
		return in(primitives)
	case "PREFIX":
		return prefixes.Has(strings.TrimRight(t.text, "_"+markWild))
	case "GAP":
		return t.text == markGap
	case "OPEN": // where any name could stand
		return t.text == markGap || t.text == markWild || t.text == markWild+markWild
	case "IDENT":
		return t.word
	case "POINTER":
		return in("* &")
	case "RECEIVER":
		return t.word || t.text == markGap || in("* [ ] ,")
	case "GENERIC":
		return t.text == markGap || in("< > ' , :") || t.word && len(t.text) == 1
	case "TYPE":
		return t.text == markGap || in("< > [ ] , ? * &") || in(primitives) || t.word && startsUpper(t.text)
	case "ANY":
		return true
	}
	return !t.qualified && t.text == class
}

func (m *matcher) capture(t token, least grade) bool {
	if t.grade < least {
		return false
	}
	m.name = t.text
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
