package hostconfig

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// CursorEvents are the events that Cursor knows. It skips a file that has any other.
const CursorEvents wordlist.List = `sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart
	subagentStop beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile
	afterFileEdit beforeSubmitPrompt preCompact stop afterAgentResponse afterAgentThought beforeTabFileRead
	afterTabFileEdit workspaceOpen`

// HasHooks reports whether a host that works in dir gets its notes from a hook of its own.
// It knows only Cursor, which may drop the notes of Claude Code's hooks, and is false for the rest.
func HasHooks(host, dir string) bool {
	s, err := Find(dir)
	if err != nil || host != "cursor" {
		return false
	}
	return slices.ContainsFunc(Read(s.Path(host, "hooks.json"), s.At(Project).Path(host, "hooks.json")), func(file Value) bool {
		for event := range file.Get("hooks").Members() {
			if !CursorEvents.Has(event) {
				return false
			}
		}
		return file.Get("version").Any != nil && slices.ContainsFunc(file.Get("hooks", "postToolUse").Items(), func(entry Value) bool {
			r := hookline.Read(entry.Get("command").Text(), hookline.Name, false)
			return r.Owner == hookline.Ours && r.Verb == hookline.Nudge
		})
	})
}
