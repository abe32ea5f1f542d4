package pattern

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a mark or a punctuation character of a shape.
type token struct {
	text      string
	word      bool
	spaced    bool   // white space stands before it
	qualified bool   // it stood behind ".", "::" or "->"
	qualifier string // the word before that, if any, which is no token of its own
	grade     Grade
}

// maxTokens is more than any declaration has.
const maxTokens = 32

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordLen measures the word, wild or not, that s starts with.
func wordLen(s string) int {
	return len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool { return isNameRune(r) || string(r) == markWild }))
}

// tokenize returns a shape's tokens, less the gaps at either end. It returns nil
// if there are too many.
func tokenize(shape string) (tokens []token) {
	const blanks = " \t" + markBlank + markStart
	shape = strings.Trim(shape, blanks+markGap)
	for joined, spaced := false, false; shape != ""; {
		if len(tokens) == maxTokens {
			return nil
		}
		t := token{word: true, spaced: spaced}
		if member, ok := cutSelector(shape); ok {
			t.qualified, shape = true, member
			if joined {
				t.qualifier, tokens = tokens[len(tokens)-1].text, tokens[:len(tokens)-1]
			}
		}
		n := wordLen(shape)
		if n == 0 {
			_, n = utf8.DecodeRuneInString(shape)
			t.word = false
		}
		t.text = shape[:n]
		if t.word {
			t.grade = GradeOf(t.text)
		}
		tokens = append(tokens, t)
		rest := strings.TrimLeft(shape[n:], blanks)
		spaced = len(rest) < len(shape)-n
		shape, joined = rest, t.word && !spaced
	}
	return tokens
}

func cutSelector(s string) (member string, ok bool) {
	for _, selector := range [...]string{".", "::", "->"} {
		if member, ok := strings.CutPrefix(s, selector); ok {
			return member, wordLen(member) > 0
		}
	}
	return "", false
}
