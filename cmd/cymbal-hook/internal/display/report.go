package display

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/report"
	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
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
		r.kinds(p)
		r.files(p)
		r.hook(p)
		r.comparison(p)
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
	p.prose(append([]span{plain.text(opening)}, r.scope()...)...)
	if !r.Since.IsZero() {
		p.prose(plain.text("For older sessions, use `--since all`."))
	}
}

// scope ends a sentence with the period and the repository.
func (r Report) scope() (spans []span) {
	if r.Repository != "" {
		spans = append(spans, plain.text(" in "), plain.whole(short(r.Repository)))
	}
	var period string
	switch first, last := bound(r.Since, 0), bound(r.Until, -1); {
	case !r.Since.IsZero() && !r.Until.IsZero():
		period = " from " + first + " to " + last
	case !r.Since.IsZero():
		period = " since " + first
	case !r.Until.IsZero():
		period = " up to " + last
	}
	return append(spans, plain.text(period+"."))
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

func (r Report) kinds(p *Page) {
	var hosts []string
	for _, name := range slices.Sorted(maps.Keys(r.Hosts)) {
		if len(r.Hosts) > 1 {
			name += " " + count(r.Hosts[name].Sessions)
		}
		hosts = append(hosts, name)
	}
	opening := fmt.Sprintf(" in %s (%s)", plural(r.Sessions, "session"), strings.Join(hosts, ", "))
	p.prose(append([]span{bold.text(size(r.Bytes) + " of tool output"), plain.text(opening)}, r.scope()...)...)
	p.prose(plain.text(fmt.Sprintf("That is about %s tokens, as an estimate at %d bytes each.", tokens(r.EstimatedTokens), report.BytesPerToken)))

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
		drawn := margin + bar(row.Bytes, largest, p.screen.Width-len(lines[0]+margin)-1)
		p.line(plain.text(lines[i+1]), row.style.text(strings.TrimRight(drawn, " ")))
	}
}

// table writes a faint row of headings, and the rows under it.
func (p *Page) table(rows []string) {
	rows = align(tabwriter.AlignRight, rows)
	p.line(faint.text(rows[0]))
	Lines(strings.Join(rows[1:], "\n")).Render(p)
}

func (r Report) files(p *Page) {
	if len(r.Files) == 0 {
		return
	}
	const shown = 5
	t := []string{"size\treads\twhole\t"}
	files := r.Files[:min(shown, len(r.Files))]
	for _, f := range files {
		name := f.Name
		if slices.ContainsFunc(files, func(g report.File) bool { return g.Name == f.Name && g.Path != f.Path }) {
			name = f.Path // it is in two clones
		}
		t = append(t, fmt.Sprintf("%s\t%s\t%s\t  %s", size(f.Bytes), count(f.Reads), count(f.WholeReads), escape(short(name))))
	}
	p.heading("Source files that cost most")
	p.table(t)
}

func (r Report) hook(p *Page) {
	p.heading("The hook")
	say := func(format string, args ...any) {
		p.paragraph(plain.text(margin), plain.text(fmt.Sprintf(format, args...)))
	}
	n, q := r.Notes, r.Queries
	if r.WithPrimer.Sessions+r.Primers.Count+n.Count == 0 {
		say("These transcripts show no primer or note from it. To set it up, run `cymbal-hook install --allow`; if you have, run `cymbal-hook doctor`.")
	} else {
		say("It added %s (%s) and %s (%s) to the context.", plural(r.Primers.Count, "primer"), size(r.Primers.Bytes), plural(n.Count, "note"), size(n.Bytes))
	}
	if n.Count > 0 {
		say("A cymbal query followed %s of %s: %s worked, %s denied, %s failed.",
			count(n.Worked+n.Denied+n.Failed), plural(n.Count, "note"), count(n.Worked), count(n.Denied), count(n.Failed))
	}
	if q != (report.Queries{}) {
		say("All cymbal queries: %s worked, %s denied, %s failed.", count(q.Worked), count(q.Denied), count(q.Failed+q.NotFound))
	}
	for _, fix := range r.fixes() {
		p.paragraph(yellow.text(margin+"fix: "), plain.text(fix))
	}
}

// fixes says what to do about each way in which queries went wrong.
func (r Report) fixes() (fixes []string) {
	for _, name := range slices.Sorted(maps.Keys(r.Hosts)) {
		q := r.Hosts[name].Queries
		if q.Denied > 0 && name == string(formats.ClaudeCode) { // --allow writes only its permissions
			fixes = append(fixes, fmt.Sprintf("%s denied %s; run `cymbal-hook install %[1]s --allow`", name, count(q.Denied)))
		} else if q.Denied > 0 {
			fixes = append(fixes, fmt.Sprintf("%s denied %s; allow cymbal in its permissions", name, count(q.Denied)))
		}
		if q.Failed > 0 && name == string(formats.Codex) {
			fixes = append(fixes, "in Codex's sandbox every query fails; if you haven't yet, run `cymbal-hook install codex --allow`")
		}
		if q.NotFound > 0 {
			fixes = append(fixes, fmt.Sprintf("%s found no cymbal for %s; put it on the PATH of that agent's shell", name, count(q.NotFound)))
		}
	}
	if r.Queries.Failed > 0 {
		fixes = append(fixes, "a query fails if cymbal finds nothing, or can't open its index; if many do, run `cymbal index .` and `cymbal-hook doctor`")
	}
	return fixes
}

func (r Report) comparison(p *Page) {
	if r.WithPrimer.Sessions == 0 || r.WithoutPrimer.Sessions == 0 {
		return
	}
	t := []string{"\tsessions\tmedian output\tper call\tsource reads\tcymbal\t"}
	add := func(name string, g report.Group) {
		reads := g.Kinds.WholeReads.Bytes + g.Kinds.RangedReads.Bytes
		t = append(t, strings.Join([]string{name, count(g.Sessions), size(g.MedianBytes), size(g.Bytes / int64(g.Calls)),
			percent(reads, g.Bytes), percent(g.Kinds.Cymbal.Bytes, g.Bytes), ""}, "\t"))
	}
	add("with", r.WithPrimer)
	add("without", r.WithoutPrimer)
	p.heading("Sessions with and without the primer")
	p.table(t)
	p.paragraph(plain.text(margin), plain.text("These sessions had different tasks, so a difference is not a saving."))
}

// gaps says what the figures leave out.
func (r Report) gaps(p *Page) {
	var gaps, lines []string
	if r.Skipped.Broken > 0 {
		lines = append(lines, plural(r.Skipped.Broken, "broken line"))
	}
	if r.Skipped.Unknown > 0 {
		lines = append(lines, plural(r.Skipped.Unknown, "unknown line"))
	}
	if len(lines) > 0 {
		gaps = append(gaps, "Passed over "+list(lines)+".")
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
