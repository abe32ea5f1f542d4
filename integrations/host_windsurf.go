package integrations

const (
	windsurfRule = ".windsurf/rules/cymbal.md"
	devinRule    = ".devin/rules/cymbal.md"
	devinHooks   = ".devin/hooks.v1.json"
)

func windsurf() host {
	return host{
		name:    "windsurf",
		program: "windsurf",
		signs: func(s site) []string {
			return []string{s.inHome(".codeium/windsurf")}
		},
		rules: func(s site) []target {
			if s.scope == User {
				return []target{rules{owner: "windsurf", path: s.inHome(".codeium/windsurf/memories/global_rules.md"), maxChars: 6000}}
			}
			return []target{windsurfRules(s, "windsurf", windsurfRule)}
		},
		advice: func(s site) []string {
			if isFile(s.inRoot(devinHooks)) {
				return nil
			}
			return []string{"Windsurf is now called Devin; for its hooks, run `cymbal-hook install devin`"}
		},
	}
}

// windsurfRules returns a project's rules for Windsurf or Devin. They go where the
// project has its own already, and otherwise in the usual file.
func windsurfRules(s site, owner, usual string) rules {
	legacy := s.inRoot(".windsurfrules")
	t := rules{
		owner:  owner,
		path:   s.inRoot(usual),
		others: []string{legacy, s.inRoot(devinRule), s.inRoot(windsurfRule)},
		header: "---\ntrigger: always_on\n---\n\n",
	}
	if isFile(legacy) {
		t.path = legacy
	} else if exists(s.inRoot(".devin/rules")) {
		t.path = s.inRoot(devinRule)
	}
	return t
}
