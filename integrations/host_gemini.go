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
	return host{
		name:    "gemini",
		program: "gemini",
		signs:   func(s site) []string { return []string{geminiDir(s)} },
		hooks:   func(s site) []target { return []target{geminiHooks(s)} },
		obstacles: func(s site) []problem {
			problems := s.switchedOff(hookSwitch{"hooksConfig.enabled", false, geminiLayers(s)})
			t := geminiHooks(s)
			for _, h := range t.hooks(s.machine, edit.ParseJSON(edit.Peek(t.path), nil)) {
				if h.owner == ours && slices.Contains(disabledInGemini(s), h.line(s.windows)) {
					problems = append(problems, problem{t.path, "the " + h.event + " hook is in hooksConfig.disabled", "turn it on under /hooks in Gemini"})
				}
			}
			return problems
		},
		advice: func(site) []string { return []string{"Gemini runs hooks only in folders that you trust"} },
	}
}

func geminiHooks(s site) settings {
	return settings{
		path:     geminiSettingsAt(s),
		protocol: protocol.Named("gemini"),
		grouped:  true,
		entry: func(line func(shell) string) entry {
			return entry{Type: "command", Command: line(s.shell()), Timeout: timeoutSeconds * 1000}
		},
		pinned: func() []string { return disabledInGemini(s) },
		skipped: func(doc *edit.JSON) (why, fix string) {
			if _, commas := doc.Extensions(); commas {
				return "Gemini can't read a file that has a trailing comma", "take it out"
			}
			return "", ""
		},
	}
}

func geminiDir(s site) string        { return filepath.Join(s.homeOr("GEMINI_CLI_HOME", ""), ".gemini") }
func geminiSettingsAt(s site) string { return s.in(geminiDir(s), ".gemini", "settings.json") }

// geminiLayers returns all of Gemini's settings files, the strongest first.
func geminiLayers(s site) []string {
	system := systemDir("/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`)
	return []string{
		cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(system, "settings.json")),
		geminiSettingsAt(s.at(Project)), geminiSettingsAt(s.at(User)),
		cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), filepath.Join(system, "system-defaults.json")),
	}
}

// disabledInGemini returns the hooks that the user has turned off, in any of the files.
// Gemini lists a hook that has no name by its command line.
func disabledInGemini(s site) (lines []string) {
	for _, file := range geminiLayers(s) {
		lines = append(lines, stringsIn(lookUp(peekSettings(file), "hooksConfig", "disabled"))...)
	}
	return lines
}
