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

// Parse is the package's [Parse] for a line in this dialect.
//
// In PowerShell, a script block's commands are included if the block is run on the spot:
// by & or ., by ForEach-Object or by Where-Object. Syntax that only script files use,
// such as classes and attributes, is an error.
func (d Dialect) Parse(line string) ([]*Command, error) {
	w := walker{commands: make([]*Command, 0, 8)}
	if err := w.walk(line, &shell{}, wiring{dialect: d}); err != nil {
		return nil, err
	}
	return w.result()
}

// ParseArgs is the package's [ParseArgs] for words that follow this dialect's rules for
// names and parameters.
func (d Dialect) ParseArgs(argv []string) ([]*Command, error) {
	size := 0
	for _, arg := range argv {
		if size += len(arg) + 1; size > maxBytes+1 {
			return nil, limitError(maxBytes>>10, "KiB")
		}
	}
	var w walker
	if !w.count(len(argv)) {
		return w.result()
	}
	args := make([]Word, len(argv))
	for i, arg := range argv {
		args[i].Text = arg
	}
	if c := w.run(args, &shell{}, wiring{dialect: d}); c != nil && d == PowerShell {
		c.Params = splitParams(args[1:])
	}
	return w.result()
}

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
