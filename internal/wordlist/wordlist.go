// Package wordlist has sets of words that cost nothing at start-up.
//
// A map literal is built by every process, used or not. A [List] is a constant.
package wordlist

import "strings"

// A List is words separated by white space.
type List string

// Has reports whether word is in the list.
func (l List) Has(word string) bool {
	_, ok := l.Find(word, "")
	return ok
}

// Find looks for word, which in the list may carry one of the bytes in marks as
// a suffix. It returns that suffix, or 0 if the word stands bare.
func (l List) Find(word, marks string) (mark byte, ok bool) {
	if word == "" || !strings.Contains(string(l), word) { // This spares most calls the loop.
		return 0, false
	}
	for entry := range strings.FieldsSeq(string(l)) {
		switch last := len(entry) - 1; {
		case entry == word:
			return 0, true
		case entry[:last] == word && strings.IndexByte(marks, entry[last]) >= 0:
			return entry[last], true
		}
	}
	return 0, false
}
