package display

import (
	"fmt"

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

// Render writes a paragraph for each finding, with its file and its fix below.
func (c Checkup) Render(p *Page) {
	const margin = "         "
	styles := map[integrations.Level]style{integrations.OK: green, integrations.Warning: yellow, integrations.Failure: red}
	for _, f := range c.Findings {
		subject := ""
		if f.Scope != "" {
			subject = fmt.Sprintf("%s (%s): ", f.Host, f.Scope)
		} else if f.Host != "" {
			subject = f.Host + ": "
		}
		p.paragraph(styles[f.Level].text(pad(string(f.Level), len(margin))), bold.text(subject), plain.text(f.Text))
		if f.Path != "" {
			p.line(plain.text(margin), faint.text(short(f.Path)))
		}
		if f.Fix != "" {
			p.paragraph(plain.text(margin+"fix: "), plain.text(f.Fix))
		}
	}
}
