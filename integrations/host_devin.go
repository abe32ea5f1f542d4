package integrations

import (
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// Devin is Windsurf's successor. It reads Windsurf's rules files, and has hooks too.
func devin() host {
	dir := func(s site) string { return s.appFolder("devin", "devin") }
	return host{
		name:    "devin",
		program: "devin",
		signs:   func(s site) []string { return []string{dir(s)} },
		hooks: func(s site) []target {
			t := settings{
				path:     s.inRoot(devinHooks),
				protocol: protocol.Named("devin"),
				grouped:  true,
				topLevel: true,
				entry: func(line func(shell) string) entry {
					return entry{Type: "command", Command: line(s.shell()), Timeout: timeoutSeconds}
				},
			}
			if s.scope == User {
				t.path, t.topLevel = filepath.Join(dir(s), "config.json"), false
			}
			return []target{t}
		},
		rules: func(s site) []target {
			if s.scope == User {
				return []target{rules{owner: "devin", path: filepath.Join(dir(s), "AGENTS.md")}}
			}
			// It shares a rule that Windsurf has, or it would read the primer twice.
			usual := devinRule
			if isFile(s.inRoot(windsurfRule)) {
				usual = windsurfRule
			}
			return []target{windsurfRules(s, "devin", usual)}
		},
	}
}
