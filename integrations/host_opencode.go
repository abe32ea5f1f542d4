package integrations

import (
	"cmp"
	"os"
	"path/filepath"
)

func openCode() host {
	dir := func(s site) string {
		return cmp.Or(os.Getenv("OPENCODE_CONFIG_DIR"), filepath.Join(s.homeOr("XDG_CONFIG_HOME", ".config"), "opencode"))
	}
	path := func(s site) string { return s.in(dir(s), ".opencode", "plugins/cymbal-opencode.js") }
	return host{
		name:    "opencode",
		program: "opencode",
		signs:   func(s site) []string { return []string{dir(s)} },
		hooks: func(s site) []target {
			other := s.at(User)
			if s.scope == User {
				other = s.at(Project)
			}
			t := s.joinedPlugin("opencode", path(s), openCodeHooks)
			t.rival = path(other)
			return []target{t}
		},
	}
}
