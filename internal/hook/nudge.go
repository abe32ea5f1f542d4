package hook

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// An Outcome is a nudge, or the reason for silence.
type Outcome struct {
	Suggestion nudge.Suggestion
	Reason     nudge.Reason
	Detail     string
}

func silence(reason nudge.Reason, detail string) Outcome {
	return Outcome{Reason: reason, Detail: detail}
}

func outcome(s nudge.Suggestion, reason nudge.Reason) Outcome {
	return Outcome{s, reason, reason.Text()}
}

// Nudge returns the reply to a tool call, or nil.
func (r Request) Nudge() []byte {
	report := nudge.Analyze(r.Calls...)
	s, ok := report.Suggestion()
	if r.isLive() {
		s, ok = r.liveNudge(report)
	}
	if !ok {
		return nil
	}
	return r.caller().Nudge(r.Payload, s)
}

// liveNudge paces a call, checks it against the index, and records it.
func (r Request) liveNudge(report nudge.Report) (nudge.Suggestion, bool) {
	if !report.Cymbal && !hasCandidate(report) {
		r.countDown()
		return nudge.Suggestion{}, false
	}
	around := r.look()
	if around.Mode == config.Off || r.leavesItToCursor(around) {
		return nudge.Suggestion{}, false
	}
	report = around.Ignore.Apply(report)
	var counts state.HostStats
	if _, earned := report.Suggestion(); earned {
		counts.Searches = 1
	}
	var result Outcome
	if r.Session == "" || around.obstacle().Reason != "" {
		result = around.decide(report, &nudge.Pace{}, around.index(false))
	} else {
		result = r.paced(around, report, &counts)
	}
	if result.Reason == "" {
		counts.Searches, counts.Nudges = 1, 1
	}
	r.count(around, counts)
	return result.Suggestion, result.Reason == ""
}

// paced decides on a call within its session.
func (r Request) paced(around surroundings, report nudge.Report, counts *state.HostStats) Outcome {
	result, twin := silence("busy", ""), false
	err := r.updateSession(state.Moment, func(s *session) {
		if twin = s.isTwin(r); twin {
			counts.Searches = 0
			return
		}
		if report.Cymbal && s.Watch > 0 {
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
	_ = r.sessionFile().Update(10*state.Moment, func(s *session) {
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
	if r.Session == "" {
		return
	}
	if r.sessionFile().HasKey("watch") {
		_ = r.sessionFile().Update(state.Moment, func(s *session) {
			if !s.isTwin(r) {
				s.Watch = max(s.Watch-1, 0)
			}
		})
	}
}

func (s surroundings) decide(report nudge.Report, pace *nudge.Pace, index nudge.Index) Outcome {
	if s.Mode != config.Full {
		return silence("mode", "the mode is "+string(s.Mode))
	}
	if obstacle := s.obstacle(); obstacle.Reason != "" {
		return obstacle
	}
	return outcome(pace.Next(context.Background(), report, index))
}

// lookupTimeout is left to its default, but by tests on what may be a busy machine.
var lookupTimeout time.Duration

func (s surroundings) index(noState bool) nudge.Index {
	if !s.Index {
		return nil
	}
	return cymbal.Client{Path: s.cymbal, Timeout: lookupTimeout, NoState: noState}
}
