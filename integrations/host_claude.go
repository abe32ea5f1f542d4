package integrations

import (
	"path/filepath"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func claudeCode() host {
	return host{
		name:        "claude-code",
		alias:       "claude",
		local:       true,
		permissions: true,
		program:     "claude",
		signs:       func(s site) []string { return []string{claudeDir(s)} },
		hooks: func(s site) []target {
			t := settings{
				path:     claudeSettingsAt(s),
				protocol: protocol.Named("claude-code"),
				grouped:  true,
				entry: func(line func(shell) string) entry {
					return entry{Type: "command", Command: line(s.shell()), Marker: bareName, Timeout: timeoutSeconds}
				},
				skipped: strictJSON,
			}
			for _, scope := range scopes {
				t.alongside = append(t.alongside, claudeSettingsAt(s.at(scope)))
			}
			if s.allow {
				t.allow = queryRules(t.protocol)
			}
			return []target{t}
		},
		obstacles: func(s site) []problem {
			return s.switchedOff(
				hookSwitch{"allowManagedHooksOnly", true, claudePolicies()},
				hookSwitch{"disableAllHooks", true, claudeLayers(s)},
			)
		},
		needs:  claudeWouldAsk,
		plugin: func(s site) string { return enablesPlugin(claudeLayers(s)...) },
	}
}

func claudeDir(s site) string { return s.homeOr("CLAUDE_CONFIG_DIR", ".claude") }

func claudeSettingsAt(s site) string {
	if s.scope == Local {
		return s.inRoot(".claude/settings.local.json")
	}
	return s.in(claudeDir(s), ".claude", "settings.json")
}

// claudeLayers returns all of Claude Code's settings files, the strongest first.
func claudeLayers(s site) []string {
	return append(claudePolicies(), claudeSettingsAt(s.at(Local)), claudeSettingsAt(s.at(Project)), claudeSettingsAt(s.at(User)))
}

// claudePolicies returns an administrator's settings files, the strongest first.
func claudePolicies() []string {
	dir := systemDir("/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`)
	dropIns, _ := filepath.Glob(filepath.Join(dir, "managed-settings.d", "*.json")) // The pattern is valid.
	slices.Reverse(dropIns)
	return append(dropIns, filepath.Join(dir, "managed-settings.json"))
}
