package integrations

import (
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

func gemini() host {
	dir := func(s site) string { return filepath.Join(s.homeOr("GEMINI_CLI_HOME", ""), ".gemini") }
	return host{
		name:    "gemini",
		program: "gemini",
		signs:   func(s site) []string { return []string{dir(s), s.inRoot(".gemini")} },
		hooks: func(s site) []target {
			return []target{settings{
				path:    s.in(dir(s), ".gemini", "settings.json"),
				format:  formats.Gemini,
				grouped: true,
				events: []event{
					// It ignores text from BeforeTool.
					{"AfterTool", "^(run_shell_command|grep_search|glob)$", nudgeVerb,
						`{"hook_event_name":"AfterTool","tool_name":"run_shell_command","tool_input":{"command":` + probeSearch + `}}`},
					{"SessionStart", "", remindVerb, claudeStartPayload},
				},
				entry: func(command func(shell) string) entry {
					return entry{Type: "command", Command: command(s.nativeShell()), Timeout: timeoutSeconds * 1000}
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
