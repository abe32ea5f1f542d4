package state

import "time"

// HostStats are the counts for one host.
type HostStats struct {
	Searches  int       `json:"searches"` // for symbols, and long reads
	Nudges    int       `json:"nudges"`
	Followed  int       `json:"followed"`
	LastHeard time.Time `json:"last_heard"`
	// CymbalMissing is set if the hook didn't find cymbal when it last ran.
	CymbalMissing bool `json:"cymbal_missing"`
}

// StatsFile has the counts, by host.
const StatsFile File[map[string]HostStats] = "stats.json"
