package integrations

import "github.com/cymbal-hook/cymbal-hook/formats"

func copilot() host {
	dir := func(s site) string { return s.homeOr("COPILOT_HOME", ".copilot") }
	return host{
		name:    "copilot",
		program: "copilot",
		signs:   func(s site) []string { return []string{dir(s)} },
		hooks: func(s site) []target {
			return []target{settings{
				path:      s.in(dir(s), ".github", "hooks/cymbal-hook.json"),
				format:    formats.Copilot,
				versioned: true,
				dedicated: true,
				events: []event{
					{"postToolUse", "bash|grep|rg|glob", nudgeVerb, `{"toolName":"bash","toolArgs":{"command":` + probeSearch + `}}`},
					{"sessionStart", "", remindVerb, `{"source":"new"}`},
				},
				entry: func(command func(shell) string) entry {
					return entry{Type: "command", Bash: command(posix), PowerShell: command(powerShell), TimeoutSec: timeoutSeconds}
				},
				skipped: strictJSON,
			}}
		},
		advice: func(s site) []string {
			if s.scope == User {
				return nil
			}
			return []string{"Copilot runs a project's hooks only in folders that you trust"}
		},
	}
}
