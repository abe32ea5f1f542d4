package hosts

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

func gemini(s site) Setup {
	layers, folder := s.Layers("gemini"), s.At(user).Path("gemini", "")
	hooks := target.Settings{Host: "gemini", Path: s.Settings("gemini"), Comments: true, Entry: target.Entry{Timeout: target.TimeoutSeconds * 1000}}
	for _, line := range layers.Items("hooksConfig.disabled") { // Gemini lists a hook that has no name by its line.
		hooks.Pinned = append(hooks.Pinned, line.Text())
	}
	hooks.Vet = func(h target.Hook, seen *target.Inspection) {
		if slices.Contains(hooks.Pinned, h.Line(s.Windows)) {
			seen.Add(target.Broken, "the "+h.Event+" hook is in hooksConfig.disabled", "turn it on under /hooks in Gemini")
		}
	}
	const how = "add `\"run_shell_command(cymbal)\"` to tools.allowed in its settings.json"
	policies := hostconfig.Read(s.Glob(folder, "policies/*.toml")...)
	setup := Setup{
		Hooks:    targets{hooks},
		Advice:   []string{"Gemini runs hooks only in folders that you trust"},
		Problems: append(switchedOff(s, layers, "hooksConfig.enabled", false), asksFirst("Gemini", how, append(layers.Items("tools.allowed"), policies.Items("rule")...))...),
	}
	if len(s.Glob(folder, "antigravity* config")) > 0 { // Antigravity has the same folder, but other settings.
		setup.signs = []string{s.Settings("gemini")}
	}
	return setup
}
