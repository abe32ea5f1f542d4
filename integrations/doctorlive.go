package integrations

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// checkHeard reports the hosts whose hooks answer doctor, but not yet their host. After
// a fresh install that is all of them, so they share one finding.
func checkHeard(answering []string) (findings []Finding) {
	stats, _ := state.StatsFile.Read()
	var unheard []string
	for _, name := range answering {
		if s, heard := stats[name]; !heard {
			unheard = append(unheard, name)
		} else if s.CymbalMissing {
			findings = append(findings, Finding{
				Level: Warning, Host: name, Text: "its hook didn't find cymbal when it last ran",
				Fix: "with cymbal on PATH, run `cymbal-hook install " + name + "` again, which records where it is",
			})
		}
	}
	if len(unheard) == 0 {
		return findings
	}
	f := Finding{
		Level: Warning, Host: unheard[0], Text: "its hook has never been heard from",
		Fix: "this is expected until you start a new session in a repository; if it stays, see that the host trusts its hooks",
	}
	if len(unheard) > 1 {
		f.Host, f.Text = "", "these hosts' hooks have never been heard from: "+strings.Join(unheard, ", ")
	}
	return append(findings, f)
}
