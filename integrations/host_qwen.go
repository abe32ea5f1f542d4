package integrations

import (
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func qwen() host {
	dir := func(s site) string { return s.homeOr("QWEN_HOME", ".qwen") }
	path := func(s site) string { return s.in(dir(s), ".qwen", "settings.json") }
	return host{
		name:    "qwen",
		program: "qwen",
		signs:   func(s site) []string { return []string{dir(s)} },
		hooks: func(s site) []target {
			return []target{settings{
				path:     path(s),
				protocol: protocol.Named("qwen"),
				grouped:  true,
				entry: func(line func(shell) string) entry {
					// The shell is named because on Windows it would otherwise be cmd.
					if s.windows && !s.isCommitted() {
						return entry{Type: "command", Command: line(powerShell), Shell: "powershell", Timeout: timeoutSeconds}
					}
					return entry{Type: "command", Command: line(s.shell()), Shell: "bash", Timeout: timeoutSeconds}
				},
				skipped: func(doc *edit.JSON) (why, fix string) {
					if _, commas := doc.Extensions(); commas {
						return "Qwen Code can't read a file that has a trailing comma", "take it out"
					}
					return "", ""
				},
			}}
		},
		obstacles: func(s site) []problem {
			return s.switchedOff(hookSwitch{"disableAllHooks", true, []string{path(s.at(Project)), path(s.at(User))}})
		},
		advice: func(s site) []string {
			if s.scope == User {
				return nil
			}
			return []string{"Qwen Code runs a project's hooks only in folders that you trust, and on Windows they need bash on PATH"}
		},
	}
}
