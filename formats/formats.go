// Package formats reads the payloads that agent hosts send to a hook, and writes
// the replies that they take. It decides nothing.
//
// No reply allows or denies a call: "allow" would approve the whole command line,
// whatever else is on it. Only [Ask] bears on permissions, and it leaves them to the user.
package formats

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// A Format is a shape of reply.
type Format string

// The formats. MDC has no note, and Cline no primer.
const (
	Text       Format = "text"
	JSON       Format = "json"
	MDC        Format = "mdc" // a rules file for Cursor
	ClaudeCode Format = "claude-code"
	Codex      Format = "codex"
	Gemini     Format = "gemini"
	Copilot    Format = "copilot" // also for VS Code, which runs the same hooks
	Cursor     Format = "cursor"
	Cline      Format = "cline"
	Qwen       Format = "qwen"
	Devin      Format = "devin"

	// These are for the plugins that install writes.
	OpenCode Format = "opencode"
	Kilo     Format = "kilo"
	Pi       Format = "pi"
)

// NudgeFormats returns the names of the formats that can carry a note.
func NudgeFormats() []string {
	return append(hostFormats(protocol.ToolUse), string(JSON), string(Text))
}

// RemindFormats returns the names of the formats that can carry a primer.
func RemindFormats() []string {
	return append([]string{string(Text), string(MDC), string(JSON)}, hostFormats(protocol.SessionStart)...)
}

func hostFormats(when protocol.When) (names []string) {
	for _, h := range protocol.Hosts {
		if _, ok := h.Event(when); ok && !slices.Contains(names, h.Format) {
			names = append(names, h.Format)
		}
	}
	return names
}

// IsHost reports whether f is an agent host's format, so that a payload comes on stdin.
func (f Format) IsHost() bool { return f.host() != nil }

// host returns the first row that has this format, or nil.
func (f Format) host() *protocol.Host {
	return protocol.Find(func(h *protocol.Host) bool { return h.Format == string(f) })
}

// Caller returns the format to answer in. That is f, except that some hosts also run
// the hooks in Claude Code's settings, and want their own shapes back.
func (f Format) Caller(p Payload, getenv func(string) string) Format {
	if guest := f.guest(p.signedBy, getenv); guest != nil {
		return Format(guest.Format)
	}
	return f
}

// guest returns the other host that is running a hook of this format, if there is one.
// The payload's sign comes first, because a variable may be inherited from an outer agent.
func (f Format) guest(signedBy *protocol.Host, getenv func(string) string) *protocol.Host {
	isGuest := func(h *protocol.Host) bool { return h != nil && f != "" && h.Guest.Of == string(f) }
	if isGuest(signedBy) {
		return signedBy
	}
	return protocol.Find(func(h *protocol.Host) bool {
		if !isGuest(h) || getenv == nil {
			return false
		}
		value := getenv(h.Guest.Variable)
		return value != "" && (h.Guest.Value == "" || value == h.Guest.Value)
	})
}
