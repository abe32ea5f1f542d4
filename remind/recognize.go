package remind

import (
	_ "embed" // for the earlier primers
	"slices"
	"strings"
)

// Rules files and transcripts still hold the primers of earlier releases.
var (
	//go:embed earlier/navigate.md
	firstPrimer string
	//go:embed earlier/symbols.md
	secondPrimer string
)

// A Passage is a text of ours within a longer one.
type Passage struct {
	// Primer is set for a primer. Any other passage is a note on a search or a read.
	Primer bool
	// Start and End are offsets in bytes.
	Start, End int
}

// maxPassage is more than any text of ours has, even with its line ends changed.
const maxPassage = 2 << 10

// Recognize finds the primers and the notes in a text, whichever release wrote them.
func Recognize(text string) (passages []Passage) {
	for _, known := range [...]struct {
		primer      bool
		first, last string
	}{
		{true, firstLine(primer), lastLine(primer)},
		{true, firstLine(plainPrimer), lastLine(plainPrimer)},
		{true, firstLine(firstPrimer), lastLine(firstPrimer)},
		{true, firstLine(secondPrimer), lastLine(secondPrimer)},
		{false, opening, keepGrep},
		{false, plainOpening, onlyPart},
		// These are the notes of earlier releases.
		{false, "The user installed cymbal, a code index, to keep your context small. It reads", "to list every use."},
		{false, "To keep your context small, the user installed cymbal: ", "to list every use."},
		{false, "Next time, try `cymbal ", "Keep grep for strings, comments and config."},
	} {
		for offset := 0; ; {
			start := strings.Index(text[offset:], known.first)
			if start < 0 {
				break
			}
			start += offset
			offset = start + len(known.first)
			if i := strings.Index(text[start:min(start+maxPassage, len(text))], known.last); i >= 0 {
				offset = max(offset, start+i+len(known.last))
				passages = append(passages, Passage{known.primer, start, offset})
			}
		}
	}
	slices.SortFunc(passages, func(a, b Passage) int { return a.Start - b.Start })
	return passages
}

// IsPrimer reports whether text is exactly the primer of this release or an earlier one.
func IsPrimer(text string) bool { return text == primer || text == firstPrimer || text == secondPrimer }

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}
