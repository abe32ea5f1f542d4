package display

import (
	"fmt"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations"
)

// A Checkup is the output of doctor.
type Checkup struct {
	OK       bool                   `json:"ok"`
	Findings []integrations.Finding `json:"findings"`
}

// Doctor describes doctor's findings.
func Doctor(findings []integrations.Finding) Checkup {
	c := Checkup{OK: true, Findings: findings}
	for _, f := range findings {
		c.OK = c.OK && f.Level != integrations.Failure
	}
	return c
}

// String returns a line for each finding, with its file and its fix below.
func (c Checkup) String() string {
	var out strings.Builder
	for _, f := range c.Findings {
		subject := ""
		if f.Scope != "" {
			subject = fmt.Sprintf("%s (%s): ", f.Host, f.Scope)
		} else if f.Host != "" {
			subject = f.Host + ": "
		}
		fmt.Fprintf(&out, "%-8s %s%s\n", f.Level, subject, printable(f.Text))
		if f.Path != "" {
			fmt.Fprintf(&out, "%-8s %s\n", "", short(f.Path))
		}
		if f.Fix != "" {
			fmt.Fprintf(&out, "%-8s fix: %s\n", "", printable(f.Fix))
		}
	}
	return out.String()
}
