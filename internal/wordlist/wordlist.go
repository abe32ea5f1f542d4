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
	if word == "" {
		return 0, false
	}
	for from := 0; ; {
		i := strings.Index(string(l[from:]), word)
		if i < 0 {
			return 0, false
		}
		start, end := from+i, from+i+len(word)
		from = start + 1
		switch {
		case start > 0 && l[start-1] > ' ':
		case end == len(l) || l[end] <= ' ':
			return 0, !strings.ContainsAny(word, " \t\n")
		case strings.IndexByte(marks, l[end]) >= 0:
			return l[end], !strings.ContainsAny(word, " \t\n")
		}
	}
}
