package display

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/cymbal-hook/cymbal-hook/internal/hook"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// An Explanation is the output of explain.
type Explanation struct {
	Searches []explainedSearch `json:"searches"`
	Live     *hook.Checks      `json:"live,omitempty"`
	verdict
}

type explainedSearch struct {
	nudge.Search
	verdict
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
	if report.Err != nil && len(report.Findings) == 0 {
		e.Detail = report.Err.Error()
		if e.Reason == nudge.BadSyntax {
			e.Detail = "a shell syntax error at " + e.Detail
		}
	}
	for _, f := range report.Findings {
		e.Searches = append(e.Searches, explainedSearch{f.Search, newVerdict(f.Suggestion, f.Reason)})
	}
	return e
}

// WithLive returns the explanation with what a live hook would make of it.
func (e Explanation) WithLive(outcome hook.Outcome, checks hook.Checks) Explanation {
	e.Live = &checks
	if len(e.Searches) > 0 {
		e.verdict = newVerdict(outcome.Suggestion, outcome.Reason)
		e.Detail = outcome.Detail
	}
	return e
}

// Render writes the explanation.
func (e Explanation) Render(p *Page) { Lines(e.String()).Render(p) }

// String returns a paragraph for each search, and then what the model is told.
func (e Explanation) String() string {
	var out strings.Builder
	for _, s := range e.Searches {
		fmt.Fprintf(&out, "%s\n", printable(s.Tool))
		if len(s.Patterns) > 0 {
			fmt.Fprintf(&out, "  pattern  %s  (%s)\n", words(s.Patterns), cmp.Or(s.Syntax, "regexp"))
		}
		fmt.Fprintf(&out, "  scope    %s\n", scope(s.Search))
		if s.Reason == "" {
			fmt.Fprintf(&out, "  suggest  %s\n\n", s.Suggest)
		} else {
			fmt.Fprintf(&out, "  silent   %s\n\n", s.Detail)
		}
	}
	if c := e.Live; c != nil {
		fmt.Fprintf(&out, "live, which has the last word\n  cymbal   %s\n  repo     %s\n  mode     %s\n  pacing   %s\n  index    %s\n\n",
			printable(c.Cymbal), printable(c.Repository), c.Mode, c.Pacing, printable(c.Index))
	}
	switch {
	case e.Reason == "":
		fmt.Fprintf(&out, "The model is told: %s\n", e.Message)
	case len(e.Searches) == 0 || e.Live != nil:
		fmt.Fprintf(&out, "No nudge: %s.\n", printable(e.Detail))
	default:
		out.WriteString("No nudge.\n")
	}
	return out.String()
}

func scope(s nudge.Search) string {
	text := cmp.Or(words(s.Paths), ".")
	for _, part := range [][2]string{{"from", printable(s.Dir)}, {"files", words(s.Globs)}, {"types", words(s.Types)}} {
		if part[1] != "" {
			text += ", " + part[0] + " " + part[1]
		}
	}
	return text
}

func words(list []string) string {
	out := make([]string, len(list))
	for i, word := range list {
		out[i] = printable(word)
	}
	return strings.Join(out, "  ")
}

// printable keeps someone else's text from driving the terminal.
func printable(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return s
}
