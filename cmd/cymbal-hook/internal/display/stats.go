package display

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
	rows := []string{"HOST\tSEARCHES\tNOTES\tFOLLOWED\tLAST HEARD"}
	for _, name := range slices.Sorted(maps.Keys(s.Hosts)) {
		h := s.Hosts[name]
		heard := h.LastHeard.Local().Format("2006-01-02 15:04")
		if h.CymbalMissing {
			heard += " (without cymbal)"
		}
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d\t%d\t%s", escape(name), h.Searches, h.Nudges, h.Followed, heard))
	}
	rows = align(0, rows)
	p.line(bold.text(rows[0]))
	Lines(strings.Join(rows[1:], "\n")).Render(p)
}
