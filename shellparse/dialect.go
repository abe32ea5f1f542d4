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
	if d == PowerShell {
		return quotePowerShell(word)
	}
	quoted, _ := syntax.Quote(word, syntax.LangBash) // It fails only on a NUL byte.
	return quoted
}

func quotePowerShell(word string) string {
	if isBareInPowerShell(word) {
		return word
	}
	var quoted strings.Builder
	quoted.WriteByte('\'')
	for _, r := range word {
		if strings.ContainsRune("'‘’‚‛", r) { // PowerShell takes each of these for a single quote.
			quoted.WriteRune(r)
		}
		quoted.WriteRune(r)
	}
	quoted.WriteByte('\'')
	return quoted.String()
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
