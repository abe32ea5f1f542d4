package pattern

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
	primitives wordlist.List = "void int uint long ulong bool boolean char float double decimal byte string size_t auto unsigned"
	// What may stand after a name in its declaration.
	clauses wordlist.List = "struct interface func extends implements with where do for string int int64 uint8 map error"
)

// A form is one way of asking for a symbol. The first that matches decides.
//
// A template is a row of elements, each a literal token or one of the classes in
// [matcher.is]. "a|b" is a choice, and the suffixes ?, * and + repeat as usual.
// The last class of names to match, such as NAME or SYMBOL, gives the name asked for.
var forms = []struct {
	question Question
	template string
	example  string // in grep's basic syntax; a test checks that this form is the one to match it
}{
	{Calls, "await? NAME ( GAP? )?", `FindUser(`},
	{Calls, "MEMBER", `store.FindUser`},
	{Calls, "new SYMBOL (? )?", `new Client`},

	{Definition, "MODIFIER* DEFINER NAME TAIL", `pub fn load`},
	{Definition, "MODIFIER* def NAME MARK TAIL", `def save!`},
	{Definition, "MODIFIER* DECLARER WORD TAIL", `class session`},
	{Definition, "MODIFIER* enum? DECLARER|NOUN SYMBOL TAIL", `trait Backend`},
	{Definition, "MODIFIER* DECLARER|type|interface|enum|trait NAME (|{|=|struct|interface ANY*", `type list struct`},
	{Definition, "MODIFIER+ GAP? DEFINER|DECLARER|NOUN NAME TAIL", `export type run`},
	{Definition, "MODIFIER* GAP? DEFINER|DECLARER|NOUN GAP SYMBOL TAIL", `func.*Open`},
	{Definition, "MODIFIER* VARIABLE CAPS", `const MAX_SIZE`},
	{Definition, "const CAPS = (|async|function ANY*", `const loadConfig = async`}, // JavaScript's functions
	{Definition, "MODIFIER* function|fun POINTER|GENERIC+ SYMBOL TAIL", `function\* walkTree`},
	{Definition, "MODIFIER* async|public|private|protected|static MODIFIER* TYPE* SYMBOL", `private User FindUser`},
	{Definition, "export|pub VARIABLE|let CAPS TAIL", `export let counter_max`},
	{Definition, "func ( RECEIVER+ ) NAME TAIL", `func (s \*Store) open`},    // Go methods
	{Definition, "func ( RECEIVER* GAP )? GAP? SYMBOL TAIL", `func (.*Open`}, // func \(.*Open
	{Definition, "func GAP RECEIVER* ) NAME TAIL", `func.*Store) open`},
	{Definition, ") SYMBOL (", `) Open(`},
	{Definition, "SYMBOL struct|interface {?", `Store struct {`},                                // Go, inside type ( … )
	{Definition, "pub ( ANY ) MODIFIER* DEFINER|DECLARER|NOUN NAME TAIL", `pub(crate) fn load`}, // Rust's pub(crate)
	{Definition, "MODIFIER* PRIMITIVE+ POINTER* NAME ( ANY*", `char \*read_line(`},              // C, C++, Java, C#, Dart
	{Definition, "MODIFIER* void SYMBOL", `void handleAuth`},
	{Definition, "MODIFIER+ TYPE* NAME ( ANY*", `public List<User> findAll(`},
	{Definition, "MODIFIER+ PRIMITIVE WORD", `static int counter`},
	{Definition, "local? function IDENT : NAME TAIL", `function M:render`},   // Lua
	{Definition, "NAME ( ) {", `run_tests() {`},                              // shell
	{Definition, `variable|module|output " NAME "? {?`, `variable "region"`}, // Terraform
	{Mention, `resource|data " SYMBOL "? ANY*`, `resource "aws_s3_bucket"`},  // indexed as type.name
	{Mention, "export|pub|public GAP SYMBOL TAIL", `export.*loadConfig`},     // may be a re-export

	{Implementers, "MODIFIER* class|interface? OPEN* implements|extends GAP? CAPS TAIL", `implements Reader`},
	{Implementers, "impl GENERIC* SYMBOL GENERIC* for ANY*", `impl Display for`},
	{Implementers, "class OPEN+ ( GAP? SYMBOL GAP? )|,? :?", `class .*(Base)`}, // Python
	{Implementers, "class|struct|extension OPEN+ : GAP? public? SYMBOL TAIL", `class .* : Base`},
	{Implementers, "class OPEN+ < GAP? UNQUALIFIED TAIL", `class .* < Base`},
	{Implementers, "< PARENT", `< Base`},                           // Ruby
	{Implementers, ": GAP? INTERFACE GENERIC* {?", `: ISink`},      // C#
	{Implementers, ": public SYMBOL GENERIC* {?", `: public Base`}, // C++
	{Implementers, "defimpl SYMBOL", `defimpl Inspect`},
	{Mention, "impl GENERIC* SYMBOL {?", `impl Config`},

	{Definitions, "MODIFIER* DEFINER|DECLARER|NOUN|VARIABLE|impl|resource OPEN* struct|interface|(?", `^func `},
	{Definitions, "MODIFIER* DEFINER|class PREFIX OPEN*", `def test_`},
	{Definitions, "func ( RECEIVER+ )?", `func (s \*Store)`},
	{Definitions, "export|pub|public|private|protected MODIFIER*", `^export `},
}
