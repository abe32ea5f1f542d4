package display

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// escape spells out, as Go would, whatever could drive the terminal, reorder the
// line or hide in it. A tab can do none of these, and diffs need it kept.
func escape(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		piece := text[:size]
		if r == utf8.RuneError && size == 1 || r != '\t' && isHidden(r) {
			piece = strings.Trim(strconv.QuoteToASCII(piece), `"`)
		}
		out.WriteString(piece)
		text = text[size:]
	}
	return out.String()
}

// JSON writes v, indented. People read it on terminals too, so the characters that
// a [Page] would escape are escaped here, in JSON's way.
func JSON(w io.Writer, v any) error {
	var text, out strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	for _, r := range text.String() {
		if r == '\n' || !isHidden(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// isHidden reports whether r is a control or a direction mark, or draws nothing
// though it isn't the ordinary space.
func isHidden(r rune) bool {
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
