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
		signs:   func(s site) []string { return []string{dir(s), s.inRoot(".qwen")} },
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
					return entry{Type: "command", Command: line(posix), Shell: "bash", Timeout: timeoutSeconds}
				},
				skipped: func(doc *edit.JSON) (why, fix string) {
					for _, file := range []string{path(s.at(Project)), path(s.at(User))} { // The first to set it wins.
						if value := edit.ParseJSON(edit.Peek(file), nil).Raw(edit.Path{"disableAllHooks"}); value == "true" {
							return "disableAllHooks is on in " + file, "turn it off"
						} else if value != "" {
							break
						}
					}
					if _, commas := doc.Extensions(); commas {
						return "Qwen Code can't read a file that has a trailing comma", "take it out"
					}
					return "", ""
				},
			}}
		},
		advice: func(s site) []string {
			if s.scope == User {
				return nil
			}
			return []string{"Qwen Code runs a project's hooks only in folders that you trust, and on Windows they need bash on PATH"}
		},
	}
}
