package display

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/report"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A Report is the output of report.
type Report struct {
	report.Report
	// UnreadHosts are the agents whose transcripts can't be read.
	UnreadHosts []string `json:"unread_hosts"`
	// Searched are the agents whose transcripts were looked for, and Found is how many
	// files of any age there were. They explain a report that is empty.
	Searched []string `json:"-"`
	Found    int      `json:"-"`
}

// Render writes the report, for one screen.
func (r Report) Render(p *Page) {
	// It gets a width even in a pipe, since it is paged or pasted, and a readable one on a wide terminal.
	p.screen.Width = min(cmp.Or(p.screen.Width, 80), 100)
	if r.Sessions == 0 {
		r.nothing(p)
	} else {
		r.output(p)
		r.tokens(p)
		r.files(p)
		r.weeks(p)
		r.hook(p)
	}
	r.gaps(p)
}

// nothing says why the report is empty.
func (r Report) nothing(p *Page) {
	if r.Found == 0 {
		p.prose(plain.text("No transcripts were found. It looked for those of " + list(r.Searched) + "."))
		return
	}
	opening := "No tool output was found"
	if len(r.Searched) < len(transcripts.Hosts()) {
		opening += " for " + list(r.Searched)
	}
	r.scope(p, plain.text(opening))
	if !r.Since.IsZero() {
		p.prose(plain.text("For older sessions, use `--since all`."))
	}
}

// scope writes a sentence, and ends it with the repository and the period.
func (r Report) scope(p *Page, spans ...span) {
	if r.Repository != "" {
		spans = append(spans, plain.text(" in "+short(r.Repository)))
	}
	if !r.Since.IsZero() {
		spans = append(spans, plain.text(" since "+bound(r.Since, 0)))
	}
	if !r.Until.IsZero() {
		spans = append(spans, plain.text(" up to "+bound(r.Until, -1)))
	}
	p.prose(append(spans, plain.text("."))...)
}

// bound writes one end of a period. Midnight is written as a date: that of the day
// which it begins, moved by days.
func bound(t time.Time, days int) string {
	t = t.Local()
	if hour, minute, second := t.Clock(); hour+minute+second+t.Nanosecond() > 0 {
		return config.Clock(t)
	}
	return t.AddDate(0, 0, days).Format(time.DateOnly)
}

// say writes a paragraph under a heading.
func (p *Page) say(format string, args ...any) {
	p.paragraph(plain.text(margin), plain.text(fmt.Sprintf(format, args...)))
}

// output writes the kinds of tool output, and on the same scale what the hook acts on.
func (r Report) output(p *Page) {
	var hosts []string
	for _, name := range slices.Sorted(maps.Keys(r.Hosts)) {
		hosts = append(hosts, name+" "+count(r.Hosts[name].Sessions))
	}
	r.scope(p, bold.text(size(r.Bytes)+" of tool output"), plain.text(" in "+plural(r.Sessions, "session")))
	p.prose(faint.text(strings.Join(hosts, ", ")))

	rows := []struct {
		name  string
		style style
		report.Amount
	}{
		{"whole reads of source", yellow, r.Kinds.WholeReads},
		{"ranged reads of source", yellow, r.Kinds.RangedReads},
		{"searches", cyan, r.Kinds.Searches},
		{"cymbal", green, r.Kinds.Cymbal},
		{"everything else", faint, r.Kinds.Other},
		{"calls over " + humanize.SI(remind.Budget, "B"), red, r.OverBudget},
		{"reads over " + humanize.SI(remind.LongRead, "B"), red, r.LongReads},
	}
	var largest int64
	cells := []string{"\tcount\tsize\tshare\t"}
	for _, row := range rows {
		largest = max(largest, row.Bytes)
		cells = append(cells, fmt.Sprintf("%-22s\t%s\t%s\t%s\t", row.name, count(row.Count), size(row.Bytes), percent(row.Bytes, r.Bytes)))
	}
	lines := align(tabwriter.AlignRight, cells)
	p.line()
	p.line(faint.text(lines[0]))
	for i, row := range rows {
		if i == len(rows)-2 {
			p.heading("What the hook acts on", faint.text(" (no promise of a saving)"))
		}
		p.line(plain.text(lines[i+1]), row.style.text(bar(row.Bytes, largest, p.screen.Width-len(lines[0])-1)))
	}
}

func (r Report) tokens(p *Page) {
	t := r.Tokens
	p.heading("Tokens")
	if t.Total() > 0 {
		p.say("%s fresh input, %s cached input, %s output.", tokens(t.Fresh), tokens(t.Cached), tokens(t.Output))
	}
	if t.MedianPeak > 0 {
		p.say("The median session's context peaked at %s.", tokens(t.MedianPeak))
	}
	if t.Uncounted > 0 {
		p.say("No counts for %s, whose tool output is an estimated %s tokens.", plural(t.Uncounted, "session"), tokens(t.Estimated))
	}
}

func (r Report) files(p *Page) {
	const shown = 3
	files, cells := r.Files[:min(shown, len(r.Files))], []string{}
	for _, f := range files {
		cells = append(cells, fmt.Sprintf("%s\t%s×\t", size(f.Bytes), count(f.Reads)))
	}
	for i, line := range align(tabwriter.AlignRight, cells) {
		if i == 0 {
			p.heading("Source files that were read most")
		}
		name := files[i].Name
		if slices.ContainsFunc(files, func(f *report.File) bool { return f.Name == name && f != files[i] }) {
			name = files[i].Path // it is in two clones
		}
		p.line(plain.text(line + margin + shorten(short(name), p.screen.Width-columns(line+margin))))
	}
}

// shorten leaves out a path's first folders, until it fits in n columns.
func shorten(path string, n int) string {
	for rest := path; columns(path) > n && strings.ContainsAny(rest, `/\`); {
		at := strings.IndexAny(rest, `/\`)
		path, rest = "…"+rest[at:], rest[at+1:]
	}
	return path
}

// weeks writes a chart that is 60 columns wide.
func (r Report) weeks(p *Page) {
	const usual = 6 // as many as 30 days can touch
	title, weeks := "Week by week", r.Weeks
	if r.Since.IsZero() && len(weeks) > usual {
		title, weeks = fmt.Sprintf("Last %d of %d weeks", usual, len(weeks)), weeks[len(weeks)-usual:]
	}
	var mostBytes, mostTokens int64
	for _, w := range weeks {
		mostBytes, mostTokens = max(mostBytes, w.Bytes/int64(w.Calls)), max(mostTokens, w.Tokens.MedianTotal)
	}
	p.heading(title, faint.text(" (tasks differ, so a fall is no saving)"))
	p.line(faint.text("          sessions  primer  bytes a call    tokens a session"))
	for _, w := range weeks {
		primer, bytes, total := "?", w.Bytes/int64(w.Calls), "?"
		if known := w.WithPrimer.Sessions + w.WithoutPrimer.Sessions; known > 0 {
			primer = percent(w.WithPrimer.Sessions, known)
		}
		if w.Tokens.MedianTotal > 0 {
			total = tokens(w.Tokens.MedianTotal)
		}
		p.line(plain.text(fmt.Sprintf("  %s  %8s  %6s  %6s", w.Start.Format("Jan _2"), count(w.Sessions), primer, size(bytes))),
			cyan.text(pad(bar(bytes, mostBytes, 7), 8)), plain.text(fmt.Sprintf("%6s", total)), cyan.text(bar(w.Tokens.MedianTotal, mostTokens, 11)))
	}
}

func (r Report) hook(p *Page) {
	p.heading("The hook")
	n, q := r.Notes, r.Queries
	if r.WithPrimer.Sessions+r.Primers.Count+n.Count == 0 {
		p.say("No primer or note is in these transcripts. To set it up, run `cymbal-hook install --allow`; if you have, run `cymbal-hook doctor`.")
	} else {
		p.say("It added %s (%s) and %s (%s).", plural(r.Primers.Count, "primer"), size(r.Primers.Bytes), plural(n.Count, "note"), size(n.Bytes))
	}
	if n.Count > 0 {
		p.say("A cymbal query followed %s of %s: %s worked, %s denied, %s failed.",
			count(n.Worked+n.Denied+n.Failed), plural(n.Count, "note"), count(n.Worked), count(n.Denied), count(n.Failed))
	}
	if q != (report.Queries{}) {
		p.say("All cymbal queries: %s worked, %s denied, %s failed.", count(q.Worked), count(q.Denied), count(q.Failed+q.NotFound))
	}
	r.fixes(p)
}

// fixes says what to do about each way in which queries went wrong.
func (r Report) fixes(p *Page) {
	fix := func(text string) { p.paragraph(yellow.text(margin+"fix: "), plain.text(text)) }
	for _, name := range slices.Sorted(maps.Keys(r.Hosts)) {
		q := r.Hosts[name].Queries
		if q.Denied > 0 && name == string(formats.ClaudeCode) { // --allow writes only its permissions
			fix(fmt.Sprintf("%s denied %s; run `cymbal-hook install %[1]s --allow`", name, count(q.Denied)))
		} else if q.Denied > 0 {
			fix(fmt.Sprintf("%s denied %s; allow cymbal in its permissions", name, count(q.Denied)))
		}
		if q.Failed > 0 && name == string(formats.Codex) {
			fix("in Codex's sandbox every query fails; if you haven't yet, run `cymbal-hook install codex --allow`")
		}
		if q.NotFound > 0 {
			fix(fmt.Sprintf("%s found no cymbal for %s; put it on the PATH of that agent's shell", name, count(q.NotFound)))
		}
	}
	if r.Queries.Failed > 0 {
		fix("a query fails if cymbal finds nothing, or can't open its index; if many do, run `cymbal index .` and `cymbal-hook doctor`")
	}
}

// gaps says what the figures leave out.
func (r Report) gaps(p *Page) {
	var gaps []string
	if n := r.Skipped.Broken + r.Skipped.Unknown; n > 0 {
		gaps = append(gaps, "Passed over "+plural(n, "broken or unknown line")+".")
	}
	if errs := r.Skipped.Errors; len(errs) == 1 {
		gaps = append(gaps, "Not read: "+errs[0]+".")
	} else if len(errs) > 1 {
		gaps = append(gaps, fmt.Sprintf("Couldn't read %s files or folders, which --json lists.", count(len(errs))))
	}
	if len(r.UnreadHosts) > 0 {
		gaps = append(gaps, "It can't read the transcripts of "+list(r.UnreadHosts)+".")
	}
	if len(gaps) > 0 {
		p.line()
		p.prose(faint.text(strings.Join(gaps, " ")))
	}
}
