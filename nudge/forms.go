package nudge

import "github.com/cymbal-hook/cymbal-hook/internal/wordlist"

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
