package hook

import (
	"context"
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
	if !report.RunsCymbal && !hasCandidate(report) {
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

func (s surroundings) decide(report nudge.Report, pace *nudge.Pace, index nudge.Index) Outcome {
	if s.Mode != config.Full {
		return silence("mode", "the mode is "+string(s.Mode))
	}
	if obstacle := s.obstacle(); obstacle.Reason != "" {
		return obstacle
	}
	suggestion, reason := pace.Next(context.Background(), report, index)
	return Outcome{suggestion, reason, reason.Text()}
}

// lookupTimeout is left to its default, but by tests on what may be a busy machine.
var lookupTimeout time.Duration

func (s surroundings) index(noState bool) nudge.Index {
	if !s.Index {
		return nil
	}
	return cymbal.Client{Path: s.cymbal, Timeout: lookupTimeout, NoState: noState}
}
