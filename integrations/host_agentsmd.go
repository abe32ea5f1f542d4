package integrations

// agentsMD is for any other agent that reads AGENTS.md, so it is never detected.
func agentsMD() host {
	return host{
		name:   "agents-md",
		noUser: "agents agree on AGENTS.md only in a project",
		rules: func(s site) []target {
			path := s.inRoot("AGENTS.md")
			return []target{rules{owner: "agents-md", path: path, hides: hiddenFromZed(s, path)}}
		},
	}
}
