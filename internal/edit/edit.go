// Package edit changes other people's files without touching a byte that isn't ours.
//
// Parsers only say where things are. Every change is a splice into the original
// text, and every removal undoes the matching addition exactly. Texts have no byte order mark.
package edit

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Memo is what an addition records for its removal when the text can't show it,
// such as whether an empty container was there before.
type Memo map[string]string

// Has reports whether something was recorded under a key.
func (m Memo) Has(key string) bool {
	_, ok := m[key]
	return ok
}

const blank = " \t\r\n"

const maxContainers = 10_000

// checkNesting keeps a text from the parsers, which recurse without a bound, if it may nest too
// deep. It can't nest deeper than it has brackets, and in YAML dashes.
func checkNesting(text string, openers ...string) error {
	count := 0
	for _, opener := range openers {
		count += strings.Count(text, opener)
	}
	if count > maxContainers {
		return fmt.Errorf("it has more than %d lists and objects; make it smaller", maxContainers)
	}
	return nil
}

// IsBlank reports whether text is only white space.
func IsBlank(text string) bool { return strings.Trim(text, blank) == "" }

// lineEnd returns the line ending that text starts out with.
func lineEnd(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// lineStop returns the offset of the line ending at or after offset.
func lineStop(text string, offset int) int {
	i := strings.IndexByte(text[offset:], '\n')
	if i < 0 {
		return len(text)
	}
	return offset + len(strings.TrimSuffix(text[offset:offset+i], "\r"))
}

func trimLineEnd(text string) string {
	if rest, ok := strings.CutSuffix(text, "\n"); ok {
		return strings.TrimSuffix(rest, "\r")
	}
	return text
}

type span struct{ start, end int }

// withoutItem takes an item out of a TOML or YAML list in brackets, with the comma before it
// on its line or else the one after it.
func withoutItem(text string, item span) string {
	head, tail := text[:item.start], text[item.end:]
	if rest, ok := strings.CutSuffix(strings.TrimRight(head, " "), ","); ok {
		head = rest
	} else if rest, ok := strings.CutPrefix(strings.TrimLeft(tail, blank), ","); ok {
		tail = strings.TrimLeft(rest, blank)
	}
	return head + tail
}

func errorAt(text string, offset int, format string, args ...any) error {
	line := strings.Count(text[:offset], "\n") + 1
	column := utf8.RuneCountInString(text[lineStart(text, offset):offset]) + 1
	return fmt.Errorf("line %d, column %d: %s", line, column, fmt.Sprintf(format, args...))
}
