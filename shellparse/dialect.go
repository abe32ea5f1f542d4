package shellparse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Dialect is the language of a command line.
type Dialect string

// The dialects.
const (
	Bash       Dialect = ""
	PowerShell Dialect = "powershell"
)

// Quote returns word as an argument that the dialect's shell passes to a program
// unchanged, in quotes only if it needs them. No shell can pass a NUL byte, so those
// are dropped. Windows PowerShell 5.1 also drops a word's double quotes when it starts
// a program, however they are written.
func (d Dialect) Quote(word string) string {
	word = strings.ReplaceAll(word, "\x00", "")
	if d != PowerShell {
		quoted, _ := syntax.Quote(word, syntax.LangBash) // It fails only on a NUL byte.
		return quoted
	}
	if isBareInPowerShell(word) {
		return word
	}
	for _, quote := range []string{"'", "‘", "’", "‚", "‛"} { // PowerShell takes each for a single quote.
		word = strings.ReplaceAll(word, quote, quote+quote)
	}
	return "'" + word + "'"
}

// Join returns a line that runs an argv.
func (d Dialect) Join(argv ...string) string {
	var words []string
	if d == PowerShell {
		words = []string{"&"} // Without it, a name in quotes is only a string.
	}
	for _, arg := range argv {
		words = append(words, d.Quote(arg))
	}
	return strings.Join(words, " ")
}

// isBareInPowerShell reports whether a word needs no quotes.
func isBareInPowerShell(word string) bool {
	const plain = `abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./\:=`
	if word == "" || strings.Trim(word, plain) != "" {
		return false
	}
	// PowerShell splits -a.b and -a:b into two words.
	splits := word[0] == '-' && !strings.HasPrefix(word, "--") && strings.ContainsAny(word, ".:")
	return !splits
}
