package integrations

import (
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func codex() host {
	dir := func(s site) string { return s.homeOr("CODEX_HOME", ".codex") }
	return host{
		name:    "codex",
		program: "codex",
		signs:   func(s site) []string { return []string{dir(s), s.inRoot(".codex")} },
		hooks: func(s site) []target {
			return []target{settings{
				path:     s.in(dir(s), ".codex", "hooks.json"),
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
			}}
		},
		advice: func(site) []string {
			return []string{`start Codex and trust the hooks under "Hooks need review"; until then it skips them`}
		},
	}
}
