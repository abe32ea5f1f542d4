package display

import (
	"cmp"
	"slices"
	"strings"
)

// margin sets off what is under a heading.
const margin = "  "

// limitWidth is for long text. It gets a width even in a pipe, since it is paged or
// pasted, and a readable one on a wide terminal.
func (p *Page) limitWidth() {
	const usual, widest = 80, 100
	p.screen.Width = min(cmp.Or(p.screen.Width, usual), widest)
}

// paragraph writes spans after a label, broken between words to fit the screen.
// Later lines start under the first span. A word that is too long for any line
// sticks out, so that the terminal folds it and it can still be copied.
func (p *Page) paragraph(label span, spans ...span) {
	indent := columns(label.text)
	line, used := []span{label}, indent
	for _, w := range p.splitWords(spans) {
		wide := w.columns()
		if p.screen.Width > 0 && used > indent && used+len(w.gap)+wide > p.screen.Width {
			p.line(line...)
			line, used, w.gap = []span{plain.text(strings.Repeat(" ", indent))}, indent, ""
		}
		line = append(append(line, plain.text(w.gap)), w.spans...)
		used += len(w.gap) + wide
	}
	p.line(line...)
}

// prose writes a paragraph without a label.
func (p *Page) prose(spans ...span) { p.paragraph(span{}, spans...) }

// heading starts a section, after a blank line.
func (p *Page) heading(text string) {
	p.line()
	p.prose(bold.text(text))
}

// A word is what stays on one line, with the spaces before it.
type word struct {
	gap   string
	spans []span
}

func (w word) columns() (n int) {
	for _, s := range w.spans {
		n += columns(s.text)
	}
	return n
}

// splitWords splits spans at their spaces, but for those in a whole span.
func (p *Page) splitWords(spans []span) []word {
	words := []word{{}}
	for _, s := range spans {
		pieces := []string{s.text}
		if !s.whole {
			pieces = p.splitProse(s.text)
		}
		for i, piece := range pieces {
			if i > 0 && len(words[len(words)-1].spans) > 0 {
				words = append(words, word{})
			}
			last := &words[len(words)-1]
			if i > 0 {
				last.gap += " "
			}
			if piece != "" {
				last.spans = append(last.spans, s.style.text(piece))
			}
		}
	}
	return words
}

// splitProse splits text at each space, but keeps `a command` and a folder in one piece.
func (p *Page) splitProse(text string) (pieces []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '`':
			i += strings.IndexByte(text[i+1:], '`') + 1 // a lone backtick skips nothing
		case ' ':
			pieces, start = append(pieces, text[start:i]), i+1
		default:
			startsHere := func(folder string) bool { return folder != "" && strings.HasPrefix(text[i:], folder) }
			if n := slices.IndexFunc(p.folders, startsHere); n >= 0 {
				i += len(p.folders[n]) - 1
			}
		}
	}
	return append(pieces, text[start:])
}
