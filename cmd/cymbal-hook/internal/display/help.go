package display

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Help is the output of --help, for the program or for one command.
type Help struct{ Node *kong.Node }

// Render writes the usage, the description, the lists and then the examples. In a
// node's detail, the examples are the indented lines after "Examples:".
func (h Help) Render(p *Page) {
	p.limitWidth()
	n := h.Node
	p.paragraph(bold.text("Usage: "), plain.text(usage(n)))
	description, examples, _ := strings.Cut(n.Detail, "Examples:\n\n")
	examples, afterword, _ := strings.Cut(examples, "\n\n")
	p.paragraphs(n.Help + "\n\n" + description)

	var sections []section
	add := func(title, term, text string) {
		if len(sections) == 0 || sections[len(sections)-1].title != title {
			sections = append(sections, section{title: title})
		}
		last := &sections[len(sections)-1]
		last.rows = append(last.rows, [2]string{term, text})
	}
	for _, command := range n.Leaves(true) {
		add(cmp.Or(command.Group, &kong.Group{Title: "Commands:"}).Title, command.Name, command.Help)
	}
	for _, argument := range n.Positional {
		add("Arguments:", argument.Summary(), meaning(argument))
	}
	for _, flag := range n.Flags {
		if !flag.Hidden && n.Parent != nil { // the program's only flag is --help
			add("Flags:", flagTerm(flag), meaning(flag.Value))
		}
	}
	p.sections(sections)

	if examples != "" {
		p.heading("Examples:")
	}
	for example := range strings.Lines(examples) {
		p.line(plain.text(margin + strings.TrimSpace(example)))
	}
	p.paragraphs(afterword)
}

func usage(n *kong.Node) string {
	if n.Parent == nil {
		return n.Name + " <command> [flags]"
	}
	line := n.FullPath()
	if len(n.Flags) > 0 {
		line += " [flags]"
	}
	for _, argument := range n.Positional {
		line += " " + argument.Summary()
	}
	return line
}

func flagTerm(f *kong.Flag) string {
	if f.IsBool() {
		return "--" + f.Name
	}
	return "--" + f.Name + "=" + cmp.Or(f.PlaceHolder, strings.ToUpper(f.Name))
}

// meaning returns a value's help with its default. An enum in it gets spaces, so that it can wrap.
func meaning(v *kong.Value) string {
	text := v.Help
	if v.Enum != "" {
		text = strings.Replace(text, v.Enum, strings.Join(v.EnumSlice(), ", "), 1)
	}
	if v.Default != "" {
		text += " The default is " + v.Default + "."
	}
	return text
}

// paragraphs writes each paragraph of text after a blank line.
func (p *Page) paragraphs(text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if words := strings.Fields(paragraph); len(words) > 0 {
			p.line()
			p.prose(plain.text(strings.Join(words, " ")))
		}
	}
}

// A section is a list of terms and their meanings.
type section struct {
	title string
	rows  [][2]string
}

// sections writes the lists, with the meanings of all in one column.
func (p *Page) sections(sections []section) {
	widths := []int{0}
	for _, s := range sections {
		for _, row := range s.rows {
			widths = append(widths, columns(row[0]))
		}
	}
	for _, s := range sections {
		p.heading(s.title)
		for _, row := range s.rows {
			p.paragraph(cyan.text(margin+pad(row[0], slices.Max(widths)+2)), plain.text(row[1]))
		}
	}
}
