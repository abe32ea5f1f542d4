package live

import (
	"cmp"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A Decision is the answer to one event, with its reasons.
type Decision struct {
	// Text is the primer or the note for the model. It is empty if Reason is set.
	Text   string
	Reason nudge.Reason
	// Err is the store's error, if the Reason is [Unpaced].
	Err error

	// The rest is for a tool call.

	// Suggestion is the command in the note.
	Suggestion nudge.Suggestion
	// Report has the verdict on each search and read, with the settings applied.
	Report nudge.Report
	// Pace is the session's as the call found it, if the call got that far.
	Pace *nudge.Pace
}

// These reasons for silence add to those of package nudge.
const (
	Mode         nudge.Reason = "mode"
	NoCymbal     nudge.Reason = "no-cymbal"
	NoRepository nudge.Reason = "no-repository"
	Unpaced      nudge.Reason = "unpaced"
	Twin         nudge.Reason = "twin"
	Elsewhere    nudge.Reason = "elsewhere"
	Unheard      nudge.Reason = "unheard"
	HasPrimer    nudge.Reason = "has-primer"
)

var reasonTexts = []struct {
	reason nudge.Reason
	text   string
}{
	{Mode, "the mode is off, or allows only the primer"},
	{NoCymbal, "cymbal is not on PATH"},
	{NoRepository, "cymbal needs a git repository, and this is none"},
	{Unpaced, "the session's state can't be saved, so notes couldn't be paced"},
	{Twin, "another install of the hook has just answered this event"},
	{Elsewhere, "the host's own hook or rules file gives this text"},
	{Unheard, "no text can reach the model at this event"},
	{HasPrimer, "the session's history has the primer"},
}

// Detail returns the reason for silence as a clause for a person.
func (d Decision) Detail() string {
	text := ""
	for _, row := range reasonTexts {
		if row.reason == d.Reason {
			text = row.text
		}
	}
	if d.Err != nil {
		text += ": " + d.Err.Error()
	}
	return cmp.Or(text, d.Reason.Text())
}
