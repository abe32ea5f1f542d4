package integrations

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func claudeCode() host {
	dir := func(s site) string { return s.homeOr("CLAUDE_CONFIG_DIR", ".claude") }
	path := func(s site) string {
		if s.scope == Local {
			return s.inRoot(".claude/settings.local.json")
		}
		return s.in(dir(s), ".claude", "settings.json")
	}
	return host{
		name:        "claude-code",
		local:       true,
		permissions: true,
		program:     "claude",
		signs:       func(s site) []string { return []string{dir(s), s.inRoot(".claude")} },
		hooks: func(s site) []target {
			t := settings{
				path:     path(s),
				protocol: protocol.Named("claude-code"),
				grouped:  true,
				entry: func(line func(shell) string) entry {
					return entry{Type: "command", Command: line(s.shell()), Marker: bareName, Timeout: timeoutSeconds}
				},
				skipped: func(doc *edit.JSON) (why, fix string) {
					for _, scope := range []Scope{Local, Project, User} { // the first to set it wins
						file := path(s.at(scope))
						if value := edit.ParseJSON(edit.Peek(file), nil).Raw(edit.Path{"disableAllHooks"}); value == "true" {
							return "disableAllHooks is on in " + file, "turn it off"
						} else if value != "" {
							break
						}
					}
					return strictJSON(doc)
				},
			}
			if s.allow {
				t.allow = queryRules(t.protocol)
			}
			return []target{t}
		},
		advice: func(s site) []string {
			if s.allow || strings.Contains(edit.Peek(path(s)), "Bash(cymbal search") {
				return nil
			}
			return []string{"unless a permission rule covers them, Claude Code asks before each cymbal command; --allow adds rules for the read-only ones"}
		},
	}
}
