package integrations

import (
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// VS Code's agent runs Copilot's hook files too.
func copilot() host {
	dir := func(s site) string { return s.homeOr("COPILOT_HOME", ".copilot") }
	return host{
		name:    "copilot",
		program: "copilot",
		signs:   func(s site) []string { return []string{dir(s)} },
		hooks: func(s site) []target {
			return []target{settings{
				path:      s.in(dir(s), ".github", "hooks/cymbal-hook.json"),
				protocol:  protocol.Named("copilot"),
				versioned: true,
				dedicated: true,
				entry: func(line func(shell) string) entry {
					return entry{Type: "command", Bash: line(posix), PowerShell: line(powerShell), TimeoutSec: timeoutSeconds}
				},
				skipped: strictJSON,
			}}
		},
		plugin: func(s site) string {
			return enablesPlugin(filepath.Join(dir(s), "settings.json"))
		},
		advice: func(s site) []string {
			if s.scope == User {
				return nil
			}
			return []string{"Copilot runs a project's hooks only in folders that you trust"}
		},
	}
}
