package integrations

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func gemini() host {
	dir := func(s site) string { return filepath.Join(s.homeOr("GEMINI_CLI_HOME", ""), ".gemini") }
	path := func(s site) string { return s.in(dir(s), ".gemini", "settings.json") }
	hooks := func(s site) settings {
		return settings{
			path:     path(s),
			protocol: protocol.Named("gemini"),
			grouped:  true,
			entry: func(line func(shell) string) entry {
				return entry{Type: "command", Command: line(s.shell()), Timeout: timeoutSeconds * 1000}
			},
			skipped: func(doc *edit.JSON) (why, fix string) {
				if _, commas := doc.Extensions(); commas {
					return "Gemini can't read a file that has a trailing comma", "take it out"
				}
				return "", ""
			},
		}
	}
	return host{
		name:    "gemini",
		program: "gemini",
		signs:   func(s site) []string { return []string{dir(s)} },
		hooks:   func(s site) []target { return []target{hooks(s)} },
		obstacles: func(s site) []problem {
			system := systemDir("/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
			layers := []string{
				cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(system, "settings.json")),
				path(s.at(Project)), path(s.at(User)),
				cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), filepath.Join(system, "system-defaults.json")),
			}
			return append(s.switchedOff(hookSwitch{"hooksConfig.enabled", false, layers}), disabledInGemini(s, hooks(s), layers)...)
		},
		advice: func(site) []string { return []string{"Gemini runs hooks only in folders that you trust"} },
	}
}

// disabledInGemini reports our hooks that /hooks disable has listed. Gemini knows a hook
// that has no name by its command, and joins the lists of all its files.
func disabledInGemini(s site, t settings, layers []string) (problems []problem) {
	installed := t.hooks(s.machine, edit.ParseJSON(edit.Peek(t.path), nil))
	for _, file := range layers {
		disabled := stringsIn(lookUp(peekSettings(file), "hooksConfig", "disabled"))
		for _, h := range installed {
			if h.owner == ours && slices.Contains(disabled, h.line(s.windows)) {
				problems = append(problems, problem{file, "the " + h.event + " hook is in hooksConfig.disabled", "take it out of that list"})
			}
		}
	}
	return problems
}
