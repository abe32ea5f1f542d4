package state

import (
	"maps"
	"time"
)

// Off is where the user has silenced the hooks with the off command. A repository
// is named by its git folder, which its worktrees share.
type Off struct {
	Repositories map[string]Pause `json:"repositories,omitempty"`
	Everywhere   *Pause           `json:"everywhere,omitempty"`
	// Except lists the repositories that were turned on again during Everywhere.
	Except []string `json:"except,omitempty"`
}

// A Pause is a time of silence.
type Pause struct {
	// Until is zero if it lasts until the on command.
	Until time.Time `json:"until,omitzero"`
}

// ForgetEnded drops the pauses that have run out.
func (o *Off) ForgetEnded(now time.Time) {
	hasEnded := func(p Pause) bool { return !p.Until.IsZero() && !now.Before(p.Until) }
	maps.DeleteFunc(o.Repositories, func(_ string, p Pause) bool { return hasEnded(p) })
	if o.Everywhere != nil && hasEnded(*o.Everywhere) {
		o.Everywhere, o.Except = nil, nil
	}
}

// OffFile is written by off and on.
const OffFile File[Off] = "off.json"
