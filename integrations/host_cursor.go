package integrations

import (
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

const cursorEvents wordlist.List = `sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart
	subagentStop beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile
	afterFileEdit beforeSubmitPrompt preCompact stop afterAgentResponse afterAgentThought beforeTabFileRead
	afterTabFileEdit workspaceOpen`

func cursor() host {
	path := func(s site, name string) string { return s.in(s.inHome(".cursor"), ".cursor", name) }
	return host{
		name:          "cursor",
		rulesOptional: true,
		program:       "cursor",
		signs:         func(s site) []string { return []string{s.inHome(".cursor")} },
		hooks: func(s site) []target {
			return []target{settings{
				path:       path(s, "hooks.json"),
				protocol:   protocol.Named("cursor"),
				versioned:  true,
				deliveries: []delivery{inText},
				entry: func(line func(shell) string) entry {
					return entry{Command: line(s.shell()), Timeout: timeoutSeconds}
				},
				skipped: func(doc *edit.JSON) (why, fix string) {
					for _, name := range doc.Keys(hooksPath) {
						if !cursorEvents.Has(name) {
							return fmt.Sprintf("Cursor skips a file with an event that it doesn't know, and %q looks like one", name), "correct or remove it"
						}
					}
					return "", ""
				},
			}}
		},
		rules: func(s site) []target {
			header := string(formats.MDC.Remind(formats.Payload{}, "", ""))
			return []target{rules{owner: "cursor", path: path(s, "rules/cymbal.mdc"), header: header}}
		},
		ignored: func(s site) string { return path(s, "rules/cymbal.md") },
	}
}
