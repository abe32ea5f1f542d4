package integrations

func aider() host {
	const config, primer = ".aider.conf.yml", ".aider.cymbal.md"
	return host{
		name:    "aider",
		program: "aider",
		signs:   func(s site) []string { return []string{s.inHome(".aider"), s.inHome(config)} },
		rules: func(s site) []target {
			// Relative paths follow the directory that aider is started in.
			list := readList{path: s.inRoot(config), item: primer, replaces: s.inHome(config)}
			if s.scope == User {
				list = readList{path: s.inHome(config), item: "~/" + primer, replacedBy: s.inRoot(config)}
			}
			return []target{rules{owner: "aider", path: s.in(s.home, "", primer)}, list}
		},
	}
}
