package display

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// An Explanation is the output of explain.
type Explanation struct {
	Searches []explainedSearch `json:"searches"`
	Reads    []explainedRead   `json:"reads,omitempty"`
	Live     *Checks           `json:"live,omitempty"`
	verdict
}

type explainedSearch struct {
	nudge.Search
	verdict
}

type explainedRead struct {
	nudge.Read
	verdict
}

// Checks are what a live hook would find, each as a phrase for a person.
type Checks struct {
	Cymbal     string `json:"cymbal"`
	Repository string `json:"repository"`
	Mode       string `json:"mode"`
	Pacing     string `json:"pacing"`
	Index      string `json:"index"`
}

type verdict struct {
	Suggest string       `json:"suggest,omitempty"`
	Message string       `json:"message,omitempty"`
	Reason  nudge.Reason `json:"reason,omitempty"`
	Detail  string       `json:"detail,omitempty"`
}

func newVerdict(s nudge.Suggestion, reason nudge.Reason) verdict {
	if reason != "" {
		return verdict{Reason: reason, Detail: reason.Text()}
	}
	return verdict{Suggest: s.String(), Message: s.Message()}
}

// Explain describes a report.
func Explain(report nudge.Report) Explanation {
	s, _ := report.Suggestion()
	e := Explanation{Searches: []explainedSearch{}, verdict: newVerdict(s, report.Reason())}
	if report.Err != nil && len(report.Searches)+len(report.Reads) == 0 {
		e.Detail = report.Err.Error()
		if e.Reason == nudge.BadSyntax {
			e.Detail = "a shell syntax error at " + e.Detail
		}
	}
	for _, f := range report.Searches {
		e.Searches = append(e.Searches, explainedSearch{f.Search, newVerdict(f.Suggestion, f.Reason)})
	}
	for _, f := range report.Reads {
		e.Reads = append(e.Reads, explainedRead{f.Read, newVerdict(f.Suggestion, f.Reason)})
	}
	return e
}

// ExplainLive describes what a live hook makes of a call.
func ExplainLive(d live.Decision, checks Checks) Explanation {
	e := Explain(d.Report)
	e.Live = &checks
	if !e.isEmpty() {
		e.verdict = newVerdict(d.Suggestion, d.Reason)
		e.Message = d.Text
		if d.Err != nil {
			e.Detail += ": " + d.Err.Error()
		}
	}
	return e
}

func (e Explanation) isEmpty() bool { return len(e.Searches)+len(e.Reads) == 0 }

// Render writes a paragraph for each search and read, and then what the model is told.
func (e Explanation) Render(p *Page) {
	row := func(label, text string) { p.paragraph(faint.text("  "+pad(label, 9)), plain.text(text)) }
	conclude := func(v verdict) {
		if v.Reason != "" {
			row("silent", v.Detail)
		} else {
			p.line(faint.text("  suggest  "), green.text(v.Suggest))
			if e.Live != nil && v.Suggest != e.Suggest {
				row("", "That is before the live checks, which may change it or drop it.")
			}
		}
		p.line()
	}
	for _, s := range e.Searches {
		p.line(bold.text(s.Tool))
		if len(s.Patterns) > 0 {
			p.line(faint.text("  pattern  "), plain.text(fmt.Sprintf("%s  (%s)", words(s.Patterns), cmp.Or(s.Syntax, "regexp"))))
		}
		p.line(faint.text("  scope    "), plain.text(scope(s.Search)))
		conclude(s.verdict)
	}
	for _, r := range e.Reads {
		p.line(bold.text(r.Tool))
		p.line(faint.text("  file     "), plain.text(r.Path+from(r.Dir)))
		if r.Reason != nudge.Unreadable && r.Reason != nudge.Consumed {
			row("lines", lineRange(r.Read))
		}
		conclude(r.verdict)
	}
	if c := e.Live; c != nil {
		p.line(bold.text("live checks"))
		p.line(faint.text("  cymbal   "), plain.text(short(c.Cymbal)))
		p.line(faint.text("  repo     "), plain.text(short(c.Repository)))
		for _, check := range [][2]string{{"mode", c.Mode}, {"pacing", c.Pacing}, {"index", c.Index}} {
			row(check[0], check[1])
		}
		p.line()
	}
	switch {
	case e.Reason == "":
		p.prose(bold.text("The model is told: "), plain.text(e.Message))
	case e.isEmpty() || e.Live != nil:
		p.prose(bold.text("No note: "), plain.text(e.Detail+"."))
	case slices.ContainsFunc(e.Reads, func(r explainedRead) bool { return r.Reason == nudge.UnknownLength }):
		p.prose(bold.text("No note without --live."), plain.text(" Add it to see what the installed hook says to this read."))
	default:
		p.prose(bold.text("No note."))
	}
}

func scope(s nudge.Search) string {
	text := cmp.Or(words(s.Paths), ".") + from(s.Dir)
	for _, part := range [][2]string{{"files", words(s.Globs)}, {"types", words(s.Types)}} {
		if part[1] != "" {
			text += ", " + part[0] + " " + part[1]
		}
	}
	return text
}

func from(dir string) string {
	if dir == "" {
		return ""
	}
	return ", from " + dir
}

func lineRange(r nudge.Read) string {
	text := "all"
	if r.Last > 0 {
		text = fmt.Sprintf("%d to %d", max(r.First, 1), r.Last)
	} else if r.First > 1 {
		text = fmt.Sprintf("%d to the end", r.First)
	}
	if r.Tail > 0 {
		text = fmt.Sprintf("%d, near the end of %s", r.Tail, text)
	}
	if r.Bytes > 0 {
		text += fmt.Sprintf(", up to %d bytes", r.Bytes)
	}
	return text
}

func words(list []string) string { return strings.Join(list, "  ") }
