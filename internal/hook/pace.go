package hook

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// paced decides on a call within its session.
func (r Request) paced(around surroundings, report nudge.Report, counts *state.HostStats) Outcome {
	result, twin := silence("busy", ""), false
	err := r.updateSession(state.Moment, func(s *session) {
		if twin = s.isTwin(r); twin {
			counts.Searches = 0
			return
		}
		if report.RunsCymbal && s.Watch > 0 {
			counts.Followed, s.Watch = 1, 0
		}
		s.Watch = max(s.Watch-1, 0)
		onlyCymbal := report
		onlyCymbal.Findings = nil
		s.Pace.Next(context.Background(), onlyCymbal, nil)
	})
	if twin || errors.Is(err, state.ErrBusy) || !hasCandidate(report) {
		return result
	}
	if err != nil { // state that can't be saved would keep us silent for good
		return around.decide(report, &nudge.Pace{}, around.index(false))
	}

	// Searches take turns under a lock of their own, and rehearse the decision to learn
	// the index's answer. So a slow index never keeps a run of cymbal from being noted.
	release, err := (r.sessionFile() + ".turn").Hold(state.Moment)
	defer release()
	if errors.Is(err, state.ErrBusy) {
		return result
	}
	index := &memo{Index: around.index(false)}
	rehearsal, _ := r.sessionFile().Read()
	around.decide(report, &rehearsal.Pace, index)
	index.Index = nil
	// The others have gone silent for this call, so it waits out their brief writes.
	_ = r.sessionFile().Update(40*state.Moment, func(s *session) {
		if result = around.decide(report, &s.Pace, index); result.Reason == "" {
			s.Watch = watchCalls
		}
	})
	return result
}

func hasCandidate(report nudge.Report) bool {
	return slices.ContainsFunc(report.Findings, func(f nudge.Finding) bool { return f.Suggestion.Verb != "" })
}

// countDown notes a call that is neither a search nor cymbal. Most of the time no
// nudge is being watched, and nothing is written.
func (r Request) countDown() {
	if r.Session != "" && r.sessionFile().HasKey("watch") {
		_ = r.sessionFile().Update(state.Moment, func(s *session) {
			if !s.isTwin(r) {
				s.Watch = max(s.Watch-1, 0)
			}
		})
	}
}

// A memo remembers an index's last answer. Without the index, it can only repeat that.
type memo struct {
	nudge.Index

	question string
	places   []nudge.Place
	err      error
}

func (m *memo) Lookup(ctx context.Context, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	if question := fmt.Sprint(verb, names); m.Index != nil {
		m.question = question
		m.places, m.err = m.Index.Lookup(ctx, dir, verb, names)
	} else if question != m.question {
		return nil, errors.New("not asked")
	}
	return m.places, m.err
}
