package integrations

import (
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/internal/config"
)

// checkSettings reports settings that are broken, or that silence the hooks.
func checkSettings(m machine) (findings []Finding) {
	c, problems := config.Load(m.root)
	for _, p := range problems {
		f := Finding{Level: Warning, Path: p.Source, Text: p.Err.Error(), Fix: "correct or remove it"}
		if p.Broken {
			f.Level, f.Fix = Failure, "correct or remove it; until then the hooks pass over it"
		}
		findings = append(findings, f)
	}
	if c.Mode != config.Full {
		effect := "the hooks are silent"
		if c.Mode == config.Remind {
			effect = "there are no nudges"
		}
		text := fmt.Sprintf("the mode is %s, so %s; it was set by %s", c.Mode, effect, c.ModeSource)
		findings = append(findings, Finding{Level: Warning, Text: text, Fix: c.ModeFix})
	}
	return findings
}
