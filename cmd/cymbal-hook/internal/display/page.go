// Package display writes the commands' results for a person, and as JSON.
//
// Results hold other people's text: file names, file contents, commands. All of it
// reaches the terminal through a [Page], which escapes it, so no view has to.
package display

import (
	"io"
	"os"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// A View is a result that can lay itself out for a person.
type View interface{ Render(*Page) }

// Print writes a view to f, fitted to f if that is a terminal.
func Print(f *os.File, v View) error {
	_, err := io.WriteString(f, Render(v, describe(f)))
	return err
}

// Render returns a view's text, as it would be on the screen.
func Render(v View, screen Screen) string {
	p := Page{screen: screen}
	if screen.Width > 0 {
		root, _ := repo.Root(".")
		home, _ := os.UserHomeDir()
		p.folders = []string{root, short(root), home}
	}
	v.Render(&p)
	return p.out.String()
}

// A Page collects the lines of a view.
type Page struct {
	screen Screen
	out    strings.Builder
	// folders are what paths in messages start with. A space in one doesn't end a word.
	folders []string
}

// A style is the parameter of the terminal's code for a colour or a weight. Only
// the basic colours are used, because the user's theme keeps those readable.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// A span is a piece of a line, in one style.
type span struct {
	text  string
	style style
}

func (s style) text(text string) span { return span{text: text, style: s} }

// line writes one line, however long. With no spans the line is blank.
func (p *Page) line(spans ...span) {
	for _, s := range spans {
		p.out.WriteString(p.paint(s.style, escape(s.text)))
	}
	p.out.WriteByte('\n')
}

// paint puts escaped text in a style, if the screen shows any.
func (p *Page) paint(s style, text string) string {
	if !p.screen.Color || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Lines is text that is laid out already.
type Lines string

// Render writes each line as it is.
func (text Lines) Render(p *Page) {
	for line := range strings.Lines(string(text)) {
		p.line(plain.text(strings.TrimSuffix(line, "\n")))
	}
}
