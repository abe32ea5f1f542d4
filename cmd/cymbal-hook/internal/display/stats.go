package display

import (
	"maps"
	"slices"
	"strconv"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// Stats are the output of stats.
type Stats struct {
	Hosts map[string]state.HostStats `json:"hosts"`
}

// Render writes a table with a row for each host.
func (s Stats) Render(p *Page) {
	if len(s.Hosts) == 0 {
		p.prose(plain.text("No hook has been heard from yet. Start an agent, or run `cymbal-hook doctor`."))
		return
	}
	t := table{align: "<>>><"}
	t.add(bold, "HOST", "SEARCHES", "NUDGES", "FOLLOWED", "LAST HEARD")
	for _, name := range slices.Sorted(maps.Keys(s.Hosts)) {
		h := s.Hosts[name]
		heard := h.LastHeard.Local().Format("2006-01-02 15:04")
		if h.CymbalMissing {
			heard += " (without cymbal)"
		}
		t.add(plain, name, strconv.Itoa(h.Searches), strconv.Itoa(h.Nudges), strconv.Itoa(h.Followed), heard)
	}
	p.table("", t)
}
