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
	if !report.Cymbal && !slices.ContainsFunc(report.Findings, func(f nudge.Finding) bool { return f.Suggestion.Verb != "" }) {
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

	result := silence("busy", "")
	decide := func(s *session) {
		if s.isTwin(r) {
			counts.Searches = 0
			return
		}
		if s.Watch > 0 && report.Cymbal {
			counts.Followed, s.Watch = 1, 0
		}
		s.Watch = max(s.Watch-1, 0)
		if result = around.decide(report, &s.Pace, around.index(false)); result.Reason == "" {
			counts.Searches, counts.Nudges, s.Watch = 1, 1, watchCalls
		}
	}
	if r.Session == "" || around.obstacle().Reason != "" {
		decide(&session{})
	} else if err := r.updateSession(state.Moment, decide); err != nil && !errors.Is(err, state.ErrBusy) && isPaced(result.Reason) {
		decide(&session{}) // state that can't be saved would keep us silent for good
	}
	r.count(around, counts)
	return result.Suggestion, result.Reason == ""
}

func isPaced(reason nudge.Reason) bool {
	return reason == nudge.BackingOff || reason == nudge.Repeated || reason == nudge.Fallback
}

// countDown notes a call that is neither a search nor cymbal. Most of the time no
// nudge is being watched, and nothing is written.
func (r Request) countDown() {
	if r.Session == "" {
		return
	}
	if s, _ := r.sessionFile().Read(); s.Watch > 0 {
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
