package hook

import (
	"cmp"
	"context"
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
	var s session
	if r.Session != "" {
		s, _ = r.sessionFile().Read()
		checks.Pacing = fmt.Sprintf("nudges ignored: %d, searches let pass since: %d", s.Pace.Ignored, s.Pace.Passed)
	}
	index := around.index(true)
	if index == nil {
		checks.Index = "turned off"
	} else {
		index = watchedIndex{index, &checks.Index}
	}
	result := around.decide(around.Ignore.Apply(report), &s.Pace, index)
	return result, checks
}

// A watchedIndex describes its answer.
type watchedIndex struct {
	nudge.Index
	description *string
}

func (w watchedIndex) Lookup(ctx context.Context, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	places, err := w.Index.Lookup(ctx, dir, verb, names)
	if *w.description = fmt.Sprintf("places found: %d", len(places)); err != nil {
		*w.description = "no answer: " + err.Error()
	}
	return places, err
}
