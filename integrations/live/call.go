package live

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// call decides on a tool call.
func (e *Engine) call(ctx context.Context, event Event) Decision {
	report := nudge.AnalyzeOn(e.Disk, event.placedCalls()...)
	repositories := report.Repositories()
	if len(repositories) == 0 {
		if !report.RunsCymbal { // as for most calls, which must stay quick
			e.passBy(event, report)
			return Decision{Report: report, Reason: report.Reason()}
		}
		repositories = []string{e.repository(event.Dir)}
	}

	// Each repository that the call looks in has settings of its own.
	var counts Counts
	index, allOff := allowedIndex{Index: e.Index}, true
	for _, root := range repositories {
		settings := e.settings(root)
		report = settings.Ignore.Apply(report)
		if _, earned := report.Suggestion(); earned && !settings.Off {
			counts.Chances = 1
		}
		if reason := settings.objection(event); reason != "" {
			report = report.Silence(root, reason)
		}
		if settings.NoIndex {
			index.notFor = append(index.notFor, cmp.Or(root, event.Dir))
		}
		allOff = allOff && settings.Off
	}
	switch {
	case allOff:
		return Decision{Report: report, Reason: Mode}
	case e.isToldElsewhere(event):
		return Decision{Report: report, Reason: Elsewhere}
	}

	d := e.pace(ctx, event, report, index, &counts)
	if d.Reason == "" {
		d.Text = d.Suggestion.Message()
		counts.Chances, counts.Notes = 1, 1
	}
	if d.Reason != Twin {
		e.count(event, counts)
	}
	return d
}

// placedCalls returns the event's calls, with its directory for those that have none.
func (event Event) placedCalls() []nudge.Call {
	calls := slices.Clone(event.Calls)
	for i := range calls {
		calls[i].Dir = cmp.Or(calls[i].Dir, event.Dir)
	}
	return calls
}

// objection returns why a call gets no note under these settings, if it gets none.
func (s Settings) objection(event Event) nudge.Reason {
	switch {
	case s.Off || s.PrimerOnly:
		return Mode
	case event.Unheard:
		return Unheard
	}
	return s.Obstacle
}

// pace proposes a note under the session's lock, asks the index outside it, and commits
// the note if it is still due. So a slow index never holds up a parallel call.
func (e *Engine) pace(ctx context.Context, event Event, report nudge.Report, index nudge.Index, counts *Counts) Decision {
	d := Decision{Report: report}
	var proposal nudge.Proposal
	d.Err = e.update(event, func(s *session) {
		if e.isTwin(s, event) {
			d.Reason = Twin
			return
		}
		before := s.Pace
		d.Pace, counts.Followed = &before, s.watch(report)
		proposal, d.Reason = s.Pace.Propose(report)
	})
	if d.Err == nil && d.Reason == "" {
		proposal, d.Reason = proposal.Check(ctx, index)
	}
	if d.Err == nil && d.Reason == "" {
		d.Err = e.update(event, func(s *session) {
			if d.Suggestion, d.Reason = s.Pace.Commit(proposal); d.Reason == "" {
				s.Watch = watchCalls
			}
		})
	}
	if d.Err != nil { // a note that isn't recorded would come again at every call
		d.Reason, d.Suggestion = Unpaced, nudge.Suggestion{}
	}
	return d
}

// passBy records a call that can get no note, if the session is counting such calls.
func (e *Engine) passBy(event Event, report nudge.Report) {
	if !e.isCounting(event, report) {
		return
	}
	_ = e.update(event, func(s *session) { // at worst, the count ends a call later
		if !e.isTwin(s, event) {
			s.watch(report)
			s.Pace.Propose(report)
		}
	})
}

// An allowedIndex is the engine's index, if it has one, less the repositories whose
// settings turn it off.
type allowedIndex struct {
	nudge.Index
	notFor []string
}

var errNotAsked = errors.New("the index is turned off")

func (i allowedIndex) Lookup(ctx context.Context, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	if i.Index == nil || slices.Contains(i.notFor, dir) {
		return nil, errNotAsked
	}
	return i.Index.Lookup(ctx, dir, verb, names)
}
