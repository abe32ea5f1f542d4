package display

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// Stats are the output of stats.
type Stats struct {
	Hosts map[string]state.HostStats `json:"hosts"`
}

// String returns a table with a row for each host.
func (s Stats) String() string {
	if len(s.Hosts) == 0 {
		return "No hook has been heard from yet. Start an agent, or run: cymbal-hook doctor\n"
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "HOST\tSEARCHES\tNUDGES\tFOLLOWED\tLAST HEARD")
	for _, name := range slices.Sorted(maps.Keys(s.Hosts)) {
		h := s.Hosts[name]
		heard := h.LastHeard.Local().Format("2006-01-02 15:04")
		if h.CymbalMissing {
			heard += " (without cymbal)"
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\n", printable(name), h.Searches, h.Nudges, h.Followed, heard)
	}
	table.Flush()
	return out.String()
}
