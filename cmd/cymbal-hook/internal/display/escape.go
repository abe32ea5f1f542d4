package display

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// escape spells out, as Go would, whatever could drive the terminal, reorder the
// line or hide in it. A tab can do none of these, and diffs need it kept.
func escape(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case r != '\t' && isHidden(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// isHidden reports whether r is a control or a direction mark, or draws nothing
// though it isn't the ordinary space.
func isHidden(r rune) bool {
	if r < utf8.RuneSelf {
		return !unicode.IsPrint(r)
	}
	// Unicode counts these as letters, marks or symbols, but they look blank.
	const brailleBlank, nullNotehead = '\u2800', '\U0001d159'
	looksBlank := r == brailleBlank || r == nullNotehead ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
	return looksBlank || !unicode.IsPrint(r)
}

// columns returns how wide text is on a page.
func columns(text string) (n int) {
	for _, r := range escape(text) {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me): // an accent sits on the letter before it
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
