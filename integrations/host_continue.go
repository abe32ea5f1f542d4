package integrations

func continueDev() host {
	dir := func(s site) string { return s.homeOr("CONTINUE_GLOBAL_DIR", ".continue") }
	return host{
		name:    "continue",
		program: "cn",
		signs:   func(s site) []string { return []string{dir(s)} },
		rules: func(s site) []target {
			return []target{rules{
				owner:  "continue",
				path:   s.in(dir(s), ".continue", "rules/cymbal.md"),
				header: "---\nname: cymbal\nalwaysApply: true\n---\n\n",
			}}
		},
	}
}
