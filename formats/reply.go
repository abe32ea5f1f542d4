package formats

import (
	"bytes"
	"encoding/json"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// Nudge returns the reply that carries a note, or nil if f has none.
func (f Format) Nudge(p Payload, note nudge.Note) []byte {
	switch s := note.Suggestion; f {
	case Text:
		return []byte(note.Text + "\n")
	case JSON:
		fields := []string{"suggest", quote(s.String()), "why", quote(s.Why()), "tool", quote(s.Tool)}
		if s.CallIndex < len(p.Calls) {
			if line := commandLine(p.Calls[s.CallIndex]); line != "" {
				fields = append(fields, "command", quote(line))
			}
		}
		return []byte(object(append(fields, "note", quote(note.Text))...) + "\n")
	}
	return f.reply(protocol.ToolUse, p.Event, note.Text, "")
}

// Remind returns the reply that carries a primer. It is nil if f has none, and at a
// [Compaction], where no host takes text.
func (f Format) Remind(p Payload, text string) []byte { return f.RemindAndNotify(p, text, "") }

// Notifies reports whether the host can show the user a line that comes with the primer.
func (f Format) Notifies() bool { return f.IsHost() && f.host().Reply.NoticeKey != "" }

// RemindAndNotify is [Format.Remind] with a line for the user, which is left out
// unless [Format.Notifies].
func (f Format) RemindAndNotify(p Payload, text, notice string) []byte {
	switch {
	case p.Moment == Compaction:
		return nil
	case f == Text:
		return []byte(text)
	case f == MDC:
		return []byte("---\ndescription: Navigate code with cymbal\nalwaysApply: true\n---\n\n" + text)
	case f == JSON:
		return []byte(object("systemMessage", quote(text)) + "\n")
	}
	return f.reply(protocol.SessionStart, p.Event, text, notice)
}

// reply puts the text wherever a host that has this format looks for it.
func (f Format) reply(when protocol.When, event, text, notice string) []byte {
	var fields []string
	for i := range protocol.Hosts {
		h := &protocol.Hosts[i]
		usual, ok := h.Event(when)
		if !ok || h.Format != string(f) {
			continue
		}
		if h.Reply.Key != "" {
			fields = append(fields, h.Reply.Key, quote(text))
		}
		if h.Reply.Nested {
			nested := object("hookEventName", quote(answeredEvent(event, usual)), "additionalContext", quote(text))
			fields = append(fields, "hookSpecificOutput", nested)
		}
		if h.Reply.NoticeKey != "" && notice != "" {
			fields = append(fields, h.Reply.NoticeKey, quote(notice))
		}
	}
	if fields == nil {
		return nil
	}
	return []byte(object(fields...) + "\n")
}

// answeredEvent returns the event that a nested reply must name. That is the one in the
// payload if it takes this kind of text, and otherwise the one that install subscribes to.
func answeredEvent(name string, usual protocol.Event) string {
	e, h := findEvent(func(e protocol.Event) bool { return e.Name == name })
	if h != nil && h.Reply.Nested && (e.When == protocol.ToolUse) == (usual.When == protocol.ToolUse) {
		return name
	}
	return usual.Name
}

// object makes a JSON object of alternating keys and encoded values, in that order.
func object(fields ...string) string {
	members := make([]string, 0, len(fields)/2)
	for i := 0; i < len(fields); i += 2 {
		members = append(members, `"`+fields[i]+`":`+fields[i+1])
	}
	return "{" + strings.Join(members, ",") + "}"
}

func quote(s string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// commandLine returns the agent's shell line, or "" for a host's own search or read tool.
func commandLine(call nudge.Call) string {
	if len(call.Argv) == 0 {
		return call.Line
	}
	words := make([]string, len(call.Argv))
	for i, arg := range call.Argv {
		words[i], _ = syntax.Quote(arg, syntax.LangBash) // only a NUL fails, which no argv can hold
	}
	return strings.Join(words, " ")
}
