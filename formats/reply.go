package formats

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Nudge returns the reply that carries a note, or nil if f has none.
func (f Format) Nudge(p Payload, note nudge.Note) []byte {
	switch s := note.Suggestion; f {
	case Text:
		return []byte(note.Text + "\n")
	case JSON:
		return encode(struct {
			Suggest string `json:"suggest"`
			Why     string `json:"why"`
			Tool    string `json:"tool"`
			Command string `json:"command,omitempty"`
			Note    string `json:"note"`
		}{s.String(), s.Why(), s.Tool, p.commandLine(s.CallIndex), note.Text})
	}
	return f.reply(protocol.ToolUse, p.Event, note.Text, "")
}

// Notifies reports whether the host can show the user a line that comes with the primer.
func (f Format) Notifies() bool { return f.IsHost() && f.host().Reply.NoticeKey != "" }

// Remind returns the reply that carries a primer. It is nil if f has none, and at a
// [Compaction], where no host takes text. The notice is a line for the user. It may be
// empty, and is left out unless [Format.Notifies].
func (f Format) Remind(p Payload, text, notice string) []byte {
	switch {
	case p.Moment == Compaction:
		return nil
	case f == Text:
		return []byte(text)
	case f == MDC:
		return []byte("---\ndescription: Navigate code with cymbal\nalwaysApply: true\n---\n\n" + text)
	case f == JSON:
		return encode(map[string]string{"systemMessage": text})
	}
	return f.reply(protocol.SessionStart, p.Event, text, notice)
}

// reply puts the text wherever a host that has this format looks for it.
func (f Format) reply(when protocol.When, event, text, notice string) []byte {
	type nested struct {
		Event string `json:"hookEventName"`
		Text  string `json:"additionalContext"`
	}
	fields := map[string]any{}
	for i := range protocol.Hosts {
		h := &protocol.Hosts[i]
		usual, ok := h.Event(when)
		if !ok || h.Format != string(f) {
			continue
		}
		if h.Reply.Key != "" {
			fields[h.Reply.Key] = text
		}
		if h.Reply.Nested {
			fields["hookSpecificOutput"] = nested{answeredEvent(event, usual), text}
		}
		if h.Reply.NoticeKey != "" && notice != "" {
			fields[h.Reply.NoticeKey] = notice
		}
	}
	if len(fields) == 0 {
		return nil
	}
	return encode(fields)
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

// encode returns a reply as one line of JSON.
func encode(reply any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // It holds only strings.
	return out.Bytes()
}

// commandLine returns a call's shell line, or "" for a host's own search or read tool.
func (p Payload) commandLine(index int) string {
	if index >= len(p.Calls) {
		return ""
	}
	return cmp.Or(shellparse.Bash.Join(p.Calls[index].Argv...), p.Calls[index].Line)
}
