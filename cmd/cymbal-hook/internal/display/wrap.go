package display

import "strings"

// margin sets off what is under a heading.
const margin = "  "

// glue stands for a space at which a line may not break. Escaped text can't hold it.
const glue = "\x00"

// paragraph writes spans after a label, broken between words to fit the screen.
// Later lines start under the first span. A word that is too long for any line
// sticks out, so that the terminal folds it and it can still be copied.
func (p *Page) paragraph(label span, spans ...span) {
	var bare, painted string
	for _, s := range spans {
		text := p.glued(s)
		bare, painted = bare+text, painted+p.paint(s.style, text)
	}
	p.out.WriteString(p.paint(label.style, escape(label.text)))
	indent := columns(label.text)
	used, gap, words := indent, "", strings.Split(painted, " ")
	for i, word := range strings.Split(bare, " ") {
		wide := columns(strings.ReplaceAll(word, glue, " "))
		if p.screen.Width > 0 && used > indent && wide > 0 && used+len(gap)+wide > p.screen.Width {
			p.out.WriteString("\n" + strings.Repeat(" ", indent))
			used, gap = indent, ""
		}
		p.out.WriteString(gap + strings.ReplaceAll(words[i], glue, " "))
		used, gap = used+len(gap)+wide, " "
	}
	p.line()
}

// glued escapes a span, and glues the spaces in a folder and in `a command`.
func (p *Page) glued(s span) string {
	text := escape(s.text)
	for _, folder := range p.folders {
		text = strings.ReplaceAll(text, folder, strings.ReplaceAll(folder, " ", glue))
	}
	pieces := strings.Split(text, "`")
	for i := 1; i+1 < len(pieces); i += 2 {
		pieces[i] = strings.ReplaceAll(pieces[i], " ", glue)
	}
	return strings.Join(pieces, "`")
}

// prose writes a paragraph without a label.
func (p *Page) prose(spans ...span) { p.paragraph(span{}, spans...) }

// heading starts a section, after a blank line.
func (p *Page) heading(text string, aside ...span) {
	p.line()
	p.prose(append([]span{bold.text(text)}, aside...)...)
}

// pad adds spaces to text until it is n columns wide.
func pad(text string, n int) string { return text + strings.Repeat(" ", max(0, n-columns(text))) }
