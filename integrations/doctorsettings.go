package integrations

import "github.com/cymbal-hook/cymbal-hook/internal/config"

// checkSettings reports settings that are broken, or that silence the hooks.
func checkSettings(m machine) (findings []Finding) {
	c, problems := config.Load(m.root)
	for _, p := range problems {
		f := Finding{Level: Warning, Path: p.Source, Text: p.Err.Error(), Fix: "correct or remove it"}
		if p.Broken {
			f.Level, f.Fix = Failure, "correct it; until then the hooks pass over it"
		}
		findings = append(findings, f)
	}
	if c.Mode != config.Full {
		findings = append(findings, Finding{
			Level: Warning, Text: "the mode is " + string(c.Mode) + ", so " + map[config.Mode]string{config.Off: "the hooks are silent", config.Remind: "there are no nudges"}[c.Mode],
			Fix: `set "mode" to "full" in the settings, and unset CYMBAL_HOOK_MODE`,
		})
	}
	return findings
}
