package integrations

import (
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func gemini() host {
	dir := func(s site) string { return filepath.Join(s.homeOr("GEMINI_CLI_HOME", ""), ".gemini") }
	return host{
		name:    "gemini",
		program: "gemini",
		signs:   func(s site) []string { return []string{dir(s), s.inRoot(".gemini")} },
		hooks: func(s site) []target {
			return []target{settings{
				path:     s.in(dir(s), ".gemini", "settings.json"),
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
			}}
		},
		advice: func(site) []string { return []string{"Gemini runs hooks only in folders that you trust"} },
	}
}
