package integrations

func windsurf() host {
	return host{
		name:    "windsurf",
		program: "windsurf",
		signs: func(s site) []string {
			return []string{s.inHome(".codeium/windsurf"), s.inRoot(".windsurf"), s.inRoot(".windsurfrules"), s.inRoot(".devin/rules")}
		},
		rules: func(s site) []target {
			if s.scope == User {
				return []target{rules{owner: "windsurf", path: s.inHome(".codeium/windsurf/memories/global_rules.md"), maxChars: 6000}}
			}
			legacy, devin, current := s.inRoot(".windsurfrules"), s.inRoot(".devin/rules/cymbal.md"), s.inRoot(".windsurf/rules/cymbal.md")
			t := rules{owner: "windsurf", path: current, others: []string{legacy, devin, current}, header: "---\ntrigger: always_on\n---\n\n"}
			if isFile(legacy) {
				t.path = legacy
			} else if exists(s.inRoot(".devin/rules")) {
				t.path = devin
			}
			return []target{t}
		},
	}
}
