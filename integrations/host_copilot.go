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
		obstacles: func(s site) []problem {
			return s.switchedOff(
				hookSwitch{"disableAllHooks", true, []string{s.in(dir(s), ".github", "hooks/cymbal-hook.json")}},
				hookSwitch{"disableAllHooks", true, []string{s.inRoot(".github/copilot/settings.local.json"), s.inRoot(".github/copilot/settings.json")}},
			)
		},
		// Copilot's help says that the user's setting turns hooks off too, yet 1.0.102 runs
		// them. So this is only a warning.
		needs: func(s site) []problem {
			return s.switchedOff(hookSwitch{"disableAllHooks", true, []string{filepath.Join(dir(s), "settings.json")}})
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
