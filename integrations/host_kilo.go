package integrations

import (
	"cmp"
	"os"
	"path/filepath"
)

// Kilo is a fork of OpenCode 1, and takes the same plugin.
func kilo() host {
	dir := func(s site) string {
		return cmp.Or(os.Getenv("KILO_CONFIG_DIR"), filepath.Join(s.homeOr("XDG_CONFIG_HOME", ".config"), "kilo"))
	}
	return host{
		name:    "kilo",
		program: "kilo",
		signs:   func(s site) []string { return []string{dir(s)} },
		hooks: func(s site) []target {
			return []target{s.joinedPlugin("kilo", s.in(dir(s), ".kilo", "plugins/cymbal-kilo.js"), openCodeHooks)}
		},
	}
}
