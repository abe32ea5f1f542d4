package display

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cymbal-hook/cymbal-hook/integrations"
)

// Results are the output of install and uninstall.
type Results struct {
	Hosts     []integrations.Result
	Unchanged string // what to say of a host that needed no change
	DryRun    bool
}

// Render writes each host's files, or in a dry run their diffs. Messages that several
// hosts share come once, and the steps that are left come last.
func (rs Results) Render(p *Page) {
	var messages, steps []string
	for _, r := range rs.Hosts {
		if len(r.Changes) > 0 || r.Err == nil {
			p.line(bold.text(r.Host), plain.text(" ("+string(r.Scope)+")"))
			if len(r.Changes) == 0 {
				p.line(faint.text("  " + rs.Unchanged))
			}
		}
		for _, c := range r.Changes {
			p.change(c, rs.DryRun)
		}
		for _, message := range r.Messages {
			if !slices.Contains(messages, message) {
				messages = append(messages, message)
			}
		}
		steps = mergeSteps(steps, r.Steps)
	}
	if len(rs.Hosts) == 0 {
		p.prose(plain.text("Nothing is installed for you or in this project."))
	}
	if len(messages) > 0 {
		p.heading("Worth knowing:")
	}
	for _, message := range messages {
		p.paragraph(plain.text("  - "), plain.text(message))
	}
	if len(steps) > 0 {
		p.heading("Left to do:")
	}
	for i, step := range steps {
		p.paragraph(plain.text(fmt.Sprintf("  %d. ", i+1)), plain.text(step))
	}
	if rs.DryRun {
		p.line()
		p.prose(plain.text("This was a dry run: nothing was written."))
	}
}

// mergeSteps adds one host's steps to the others'. A new step goes before the next one
// that they share, so that each host's order holds.
func mergeSteps(all, more []string) []string {
	at := len(all)
	for _, step := range slices.Backward(more) {
		if i := slices.Index(all, step); i >= 0 {
			at = i
		} else {
			all = slices.Insert(all, at, step)
		}
	}
	return all
}

// Elsewhere is the installed files that remain in other projects.
type Elsewhere []string

// Render lists the files, if there are any.
func (paths Elsewhere) Render(p *Page) {
	if len(paths) > 0 {
		p.heading("Run this in the other projects too, which still have:")
	}
	for _, path := range paths {
		p.line(plain.text("  " + short(path)))
	}
}

func (p *Page) change(c integrations.Change, dryRun bool) {
	verb, from, to := yellow.text("changed"), c.Path, c.Path
	if c.Created {
		verb, from = green.text("created"), "/dev/null"
	} else if c.Deleted {
		verb, to = red.text("deleted"), "/dev/null"
	}
	if !dryRun {
		p.line(plain.text("  "), verb, plain.text(" "+short(c.Path)))
		return
	}
	// The names are escaped first, so that a line break in one can't start a line of the diff.
	diff := udiff.Unified(escape(from), escape(to), c.Before, c.After)
	styles := map[byte]style{'+': green, '-': red, '@': cyan}
	for i, line := range slices.Collect(strings.Lines(diff)) {
		style := styles[line[0]]
		if isName := i < 2; isName {
			style = bold
		}
		p.line(style.text(strings.TrimSuffix(line, "\n")))
	}
}

// short writes a path in the home folder with a ~.
func short(path string) string {
	home, _ := os.UserHomeDir()
	if rel, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(rel) {
		path = filepath.Join("~", rel)
	}
	return path
}
