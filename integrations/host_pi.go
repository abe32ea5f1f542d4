package integrations

func pi() host {
	dir := func(s site) string { return s.homeOr("PI_CODING_AGENT_DIR", ".pi/agent") }
	return host{
		name: "pi",
		// It has no program here, because other software is called pi too.
		signs: func(s site) []string { return []string{dir(s)} },
		hooks: func(s site) []target {
			return []target{s.joinedPlugin("pi", s.in(dir(s), ".pi", "extensions/cymbal-pi.js"), piHooks)}
		},
		advice: func(s site) []string {
			if s.scope == User {
				return nil
			}
			return []string{"pi loads a project's extensions only once you trust the project"}
		},
	}
}
