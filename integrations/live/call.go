package live

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// call decides on a tool call.
func (t *turn) call(ctx context.Context) Decision {
	calls := slices.Clone(t.event.Calls)
	for i := range calls {
		calls[i].Dir = cmp.Or(calls[i].Dir, t.event.Dir)
		if calls[i].Aliases == nil {
			calls[i].Aliases = t.Aliases
		}
	}
	report := nudge.AnalyzeOn(t.Disk, calls...)
	if t.isIdle(ctx, report) { // as most calls are, which must stay quick
		return Decision{Report: report, Reason: report.Reason()}
	}
	counts, isOff := t.applySettings(report)
	switch {
	case isOff:
		return Decision{Report: report, Reason: nudge.Mode}
	case t.hostSays(Host.IsToldElsewhere):
		return Decision{Report: report, Reason: nudge.Elsewhere}
	}
	d := Decision{Report: report, Reason: report.Reason()}
	if !t.isIdle(ctx, report) {
		d = t.pace(ctx, report, &counts)
	}
	if d.Reason == "" {
		counts.Chances, counts.Notes = 1, 1
	}
	if d.Reason != nudge.Twin && (counts != Counts{} || report.RunsCymbal) {
		t.count(counts)
	}
	return d
}

// isIdle reports whether a call can get no note and would leave its session as it is. It
// tries the call on a copy, and takes no lock.
func (t *turn) isIdle(ctx context.Context, report nudge.Report) bool {
	for v := range report.Verdicts() {
		if v.Suggestion.Verb != "" {
			return false
		}
	}
	before := t.peek()
	after := before
	after.watch(report)
	after.Pace.Next(ctx, report, nil)
	return !report.RunsCymbal && reflect.DeepEqual(before, after)
}

// applySettings silences the verdicts that their repositories' settings allow no note for.
// It reports whether the hooks are off wherever the call looks.
func (t *turn) applySettings(report nudge.Report) (counts Counts, isOff bool) {
	for v := range report.Verdicts() {
		if !v.InSource && v.Suggestion.Verb == "" {
			continue
		}
		settings := t.settings(v.Repository)
		*v = settings.Ignore.Apply(*v)
		if v.Reason == "" && !settings.Off {
			counts.Chances = 1
		}
		if reason := settings.objection(t.event); reason != "" {
			*v = nudge.Verdict{Reason: reason}
		}
	}
	if len(t.known) == 0 {
		return counts, t.settings(t.repository(t.event.Dir)).Off
	}
	for _, settings := range t.known {
		if !settings.Off {
			return counts, false
		}
	}
	return counts, true
}

// objection returns why a call gets no note under these settings, if it gets none.
func (s Settings) objection(event Event) nudge.Reason {
	switch {
	case s.Off || s.PrimerOnly:
		return nudge.Mode
	case event.Unheard:
		return nudge.Unheard
	case s.Obstacle == nudge.NoRepository:
		return s.Obstacle
	}
	return ""
}

// pace gives a call to its session's Pace. It holds the session's lock while the index
// answers, which takes milliseconds, so that of parallel calls only one gets the note.
func (t *turn) pace(ctx context.Context, report nudge.Report, counts *Counts) Decision {
	d := Decision{Report: report}
	var note nudge.Note
	d.Err = t.update(func(s *session) {
		if t.isTwin(s) {
			d.Reason = nudge.Twin
			return
		}
		if !s.Pace.IsPrimed() && t.hostSays(Host.HasPrimer) {
			s.Pace.Prime()
		}
		d.Pace, counts.Followed = new(s.Pace), s.watch(report)
		note, d.Reason = s.Pace.Next(ctx, report, t)
		if d.Reason == "" {
			s.Watch = watchCalls
		}
	})
	if d.Err != nil { // a note that isn't recorded would come again at every call
		d.Reason = nudge.Unpaced
		return d
	}
	d.Text, d.Suggestion = note.Text, note.Suggestion
	return d
}
