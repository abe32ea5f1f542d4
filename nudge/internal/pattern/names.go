package pattern

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A Grade is how surely a word is the name of a symbol.
type Grade uint8

// The grades, from the least sure.
const (
	NoName    Grade = iota // too short, a number, a hash, a keyword
	StockWord              // error, open: a name only in a definition or a call
	PlainWord              // authenticate: a name if it is all that is searched for
	UpperCase              // MAX_SIZE
	Symbol                 // FindUser, parse_token, Server
)

const (
	minName = 3
	maxName = 80
)

const (
	keywords wordlist.List = `and assert async await break case catch class const continue def defer del elif else
		elsif end enum except export extends false final finally for foreach from func function goto impl implements
		import instanceof interface lambda let namespace new nil not null package private protected pub public raise
		require return self sizeof static struct super switch this throw throws trait true try type typedef typeof
		undefined unless unsafe use using var void when while with yield
		constexpr decltype fallthrough fileprivate keyof lateinit noexcept nonlocal nullptr readonly satisfies
		synchronized transient typename unsigned volatile
		const_cast dynamic_cast include_once reinterpret_cast require_once static_cast
		False None Self True`

	// Markers in comments, and the operators of cymbal's full-text queries.
	markers wordlist.List = `TODO FIXME XXX HACK NOTE BUG WIP DEPRECATED SAFETY NULL TRUE FALSE AND NOT NEAR
		Copyright Deprecated Note Todo Warning`

	// These words start far more names than they are.
	prefixes wordlist.List = "test Test Benchmark Fuzz"

	stockWords wordlist.List = `abstract add all any api app are args array auto base bool boolean bug build byte call
		called calls can chan char check code comment common config console content context copyright core count data
		debug declaration declare default defined definition delete deprecated description dev doc docs does double
		env err error errors example examples exception expect expected extern fail failed failure fatal field file files
		fixme fixture fixtures float found get hack has hello helper helpers http https include index info init inline
		input int internal item json key lib license line list literal local localhost log logs long loop main map match
		message method mock mod module must name names none note number object open option options output override
		panic params pass password path print println range read readme record resource result run script scripts secret select
		service set setup should signature skip source spec src start status string temp template tests text that the
		time tmp todo types update url usage util utils val value version warn warning was where write xxx yaml`
)

// GradeOf judges a word by its spelling alone.
func GradeOf(word string) Grade {
	var length, upper, lower, letters int
	for _, r := range word {
		length++
		switch {
		case unicode.IsLower(r):
			lower++
		case unicode.IsUpper(r):
			upper++
		case !isNameRune(r), length == 1 && unicode.IsDigit(r):
			return NoName
		}
		if r > '9' && r != '_' {
			letters++
		}
	}
	snake := strings.Contains(word, "_")
	isHash := strings.Trim(word, "0123456789abcdefABCDEF") == "" && length >= 6 && letters < length // or a colour
	isID := upper == 0 && !snake && length-letters > 3
	isCompound := lower > 0 && (snake || upper > 1) || upper == 1 && !startsUpper(word)
	switch {
	case length < minName, len(word) > maxName, upper+lower == 0, isHash, isID, prefixes.Has(strings.TrimSuffix(word, "_")):
		return NoName
	case snake && upper == 0 && (keywords.Has(word) || source.IsSkippedFolder(word)):
		return NoName
	case isCompound:
		return Symbol
	case keywords.Has(word), markers.Has(word), upper > 0 && source.IsBare(word):
		return NoName
	case lower == 0:
		return UpperCase
	case upper > 0:
		return Symbol
	case stockWords.Has(word), nouns.Has(word), modifiers.Has(word), source.IsSkippedFolder(word):
		return StockWord
	}
	return PlainWord
}

func startsUpper(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r)
}
