package integrations

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func codex() host {
	return host{
		name:              "codex",
		permissions:       true,
		readsMainCheckout: true,
		program:           "codex",
		signs:             func(s site) []string { return []string{codexDir(s)} },
		hooks: func(s site) []target {
			if s.scope == User { // The sandbox's folder is a path of this machine.
				return []target{codexHooks(s), writableRoot{codexConfigAt(s)}}
			}
			return []target{codexHooks(s)}
		},
		obstacles: func(s site) []problem {
			return append(s.switchedOff(
				hookSwitch{"allow_managed_hooks_only", true, []string{codexPolicy("requirements.toml")}},
				hookSwitch{"features.hooks", false, codexLayers(s)},
				hookSwitch{"features.codex_hooks", false, codexLayers(s)}, // its older name
			), disabledInCodex(s)...)
		},
		needs:  codexSandboxWouldFail,
		plugin: codexPlugin,
		steps: func(site) []string {
			return []string{`start Codex and trust the hooks under "Hooks need review"; until then it skips them`}
		},
	}
}

func codexHooks(s site) settings {
	return settings{
		path:     s.in(codexDir(s), ".codex", "hooks.json"),
		protocol: protocol.Named("codex"),
		grouped:  true,
		entry: func(line func(shell) string) entry {
			return entry{Type: "command", Command: line(s.shell()), Timeout: timeoutSeconds}
		},
		skipped: func(doc *edit.JSON) (why, fix string) {
			for _, key := range doc.Keys(nil) {
				if key != "hooks" && key != "description" {
					return fmt.Sprintf("Codex skips a file that has the top-level key %q", key), "take it out"
				}
			}
			return strictJSON(doc)
		},
	}
}

func codexDir(s site) string      { return s.homeOr("CODEX_HOME", ".codex") }
func codexConfigAt(s site) string { return s.in(codexDir(s), ".codex", "config.toml") }

func codexPolicy(name string) string {
	return filepath.Join(systemDir("/etc/codex", "/etc/codex", `C:\ProgramData\OpenAI\Codex`), name)
}

// codexLayers returns all of Codex's settings files, the strongest first.
func codexLayers(s site) []string {
	return []string{
		codexPolicy("requirements.toml"), codexPolicy("managed_config.toml"),
		codexConfigAt(s.at(Project)), codexConfigAt(s.at(User)), codexPolicy("config.toml"),
	}
}

// disabledInCodex reports our hooks that the user has turned off in Codex's own list.
// Codex records that under a key such as FILE:pre_tool_use:GROUP:ENTRY.
func disabledInCodex(s site) (problems []problem) {
	t, config := codexHooks(s), codexConfigAt(s.at(User))
	states, _ := lookUp(peekSettings(config), "hooks", "state").(map[string]any)
	for _, h := range t.hooks(s.machine, edit.ParseJSON(edit.Peek(t.path), nil)) {
		for key, state := range states {
			place, inFile := strings.CutPrefix(key, t.path+":")
			want := h.event + ":" + h.group[len(h.group)-1] + ":" + h.path[len(h.path)-1]
			isOurs := inFile && h.owner == ours && strings.EqualFold(strings.ReplaceAll(place, "_", ""), want)
			if isOurs && lookUp(state, "enabled") == false {
				problems = append(problems, problem{config, "the " + h.event + " hook is turned off", "turn it on under /hooks in Codex"})
			}
		}
	}
	return problems
}

// codexPlugin returns the settings file that turns our plugin on, or "".
func codexPlugin(s site) string {
	file := codexConfigAt(s.at(User))
	plugins, _ := peekSettings(file)["plugins"].(map[string]any)
	for id, plugin := range plugins {
		if isOurPlugin(id) && lookUp(plugin, "enabled") != false {
			return file
		}
	}
	return ""
}
