package hook

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// leavesItToCursor reports whether this is Claude Code's hook, run by a Cursor that has
// a hook of ours too. That one fires at the event where Cursor is known to take text.
func (r Request) leavesItToCursor(s surroundings) bool {
	return r.Format == formats.ClaudeCode && r.cursorFileHas(s, "hooks.json", "nudge --format=cursor")
}

// hasCursorRule reports whether Cursor gets the primer from our rules file.
func (r Request) hasCursorRule(s surroundings) bool {
	return r.cursorFileHas(s, "rules/cymbal.mdc", "alwaysApply: true")
}

func (r Request) cursorFileHas(s surroundings, name, text string) bool {
	if r.caller() != formats.Cursor {
		return false
	}
	home, _ := os.UserHomeDir()
	for _, dir := range []string{s.root, home} {
		if dir != "" && strings.Contains(edit.Peek(filepath.Join(dir, ".cursor", name)), text) {
			return true
		}
	}
	return false
}
