package hook

import (
	"cmp"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// Checks are what a live hook would find, each as a phrase for a person.
type Checks struct {
	Cymbal     string `json:"cymbal"`
	Repository string `json:"repository"`
	Mode       string `json:"mode"`
	Pacing     string `json:"pacing"`
	Index      string `json:"index"`
}

// Rehearse returns what a live hook would make of a report. It records nothing.
func (r Request) Rehearse(report nudge.Report) (Outcome, Checks) {
	around := r.look()
	checks := Checks{
		Cymbal: cmp.Or(around.cymbal, "not found"), Repository: cmp.Or(around.root, "none"), Mode: string(around.Mode),
		Pacing: "none, without a session id", Index: "not asked",
	}
	if around.problems {
		checks.Mode += " (the settings have a problem; run cymbal-hook doctor)"
	}
	var s session
	if r.Session != "" {
		s, _ = r.sessionFile().Read()
		checks.Pacing = s.Pace.String()
	}
	index := &memo{Index: around.index(true)}
	result := around.decide(around.Ignore.Apply(report), &s.Pace, index)
	switch {
	case !around.Index:
		checks.Index = "turned off"
	case index.err != nil:
		checks.Index = "no answer: " + index.err.Error()
	case index.question != "":
		checks.Index = fmt.Sprintf("places found: %d", len(index.places))
	}
	return result, checks
}
