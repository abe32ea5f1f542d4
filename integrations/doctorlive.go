package integrations

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// checkHeard reports the hosts whose hooks answer doctor, but not yet their host.
func checkHeard(installed []Finding) (findings []Finding) {
	var answering []string
	for _, f := range installed {
		if f.Text == hooksAnswer {
			answering = append(answering, f.Host)
		}
	}
	stats, _ := state.StatsFile.Read()
	for _, name := range slices.Compact(answering) {
		if s, heard := stats[name]; !heard {
			findings = append(findings, Finding{
				Level: Warning, Host: name, Text: "its hook has never been heard from",
				Fix: "start a new session in a repository and search for a symbol; if this stays, see that the host trusts its hooks",
			})
		} else if s.CymbalMissing {
			findings = append(findings, Finding{
				Level: Warning, Host: name, Text: "its hook didn't find cymbal when it last ran",
				Fix: "with cymbal on PATH, run cymbal-hook install " + name + " again, which records where it is",
			})
		}
	}
	return findings
}
