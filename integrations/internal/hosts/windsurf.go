package hosts

import (
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

const (
	windsurfRule = ".windsurf/rules/cymbal.md"
	devinRule    = ".devin/rules/cymbal.md"
	devinHooks   = ".devin/hooks.v1.json"
)

func windsurf(s site) Setup {
	setup := Setup{Rules: targets{windsurfRules(s, "windsurf", windsurfRule)}, signs: []string{s.InHome(".codeium/windsurf")}}
	if s.Scope == user {
		setup.Rules = targets{target.Rules{Host: "windsurf", Path: s.InHome(".codeium/windsurf/memories/global_rules.md"), MaxChars: 6000}}
	}
	if !disk.IsFile(s.InRoot(devinHooks)) {
		setup.Advice = []string{"Windsurf is now called Devin; for its hooks, run `cymbal-hook install devin`"}
	}
	return setup
}

// windsurfRules returns a project's rules for Windsurf or Devin. They go where the
// project has its own already, and otherwise in the usual file.
func windsurfRules(s site, host, usual string) target.Rules {
	legacy := s.InRoot(".windsurfrules")
	t := target.Rules{
		Host: host, Path: s.InRoot(usual), Header: "---\ntrigger: always_on\n---\n\n",
		Others: []string{legacy, s.InRoot(devinRule), s.InRoot(windsurfRule)},
	}
	if disk.IsFile(legacy) {
		t.Path = legacy
	} else if disk.Exists(s.InRoot(".devin/rules")) {
		t.Path = s.InRoot(devinRule)
	}
	return t
}
