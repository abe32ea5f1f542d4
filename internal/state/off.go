package state

import "time"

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

// IsOver reports whether the pause has run out.
func (p Pause) IsOver(now time.Time) bool { return !p.Until.IsZero() && !now.Before(p.Until) }

// OffFile exists only while something is off, so that otherwise it costs a hook
// one failed open.
const OffFile File[Off] = "off.json"
