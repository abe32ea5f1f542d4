// Package formats reads the payloads that agent hosts send to a hook, and writes
// the replies that they take. It decides nothing.
//
// No reply carries a permission decision: "allow" would approve the whole command
// line, whatever else is on it.
package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A Format is a shape of reply.
type Format string

// The formats. MDC has no nudge, and Cline no primer.
const (
	Text       Format = "text"
	JSON       Format = "json"
	MDC        Format = "mdc" // a rules file for Cursor
	ClaudeCode Format = "claude-code"
	Codex      Format = "codex"
	Gemini     Format = "gemini"
	Copilot    Format = "copilot"
	Cursor     Format = "cursor"
	Cline      Format = "cline"
	OpenCode   Format = "opencode" // for the plugin that install writes
)

// A host says where in a reply the text goes: under key, or else nested with the
// name of the event.
type host struct {
	format    Format
	key       string
	toolEvent string // for a payload that names none
}

var hosts = []host{
	{format: ClaudeCode, toolEvent: "PreToolUse"},
	{format: Codex, toolEvent: "PreToolUse"},
	{format: Gemini, toolEvent: "AfterTool"},
	{format: Copilot, key: "additionalContext"},
	{format: OpenCode, key: "additionalContext"},
	{format: Cursor, key: "additional_context"},
	{format: Cline, key: "contextModification"},
}

// A nested reply must name the event that it answers. These are the ones besides
// the usual that a hook may be wired to.
const (
	otherToolEvents  wordlist.List = "PostToolUse"
	otherStartEvents wordlist.List = "SubagentStart UserPromptSubmit BeforeAgent"
)

// Caller returns the format to answer in. That is f, except that Cursor and Copilot
// also run the hooks in Claude Code's settings, and want their own shapes back.
func (f Format) Caller(p Payload, getenv func(string) string) Format {
	switch {
	case f != ClaudeCode:
	case p.cursor || getenv("CURSOR_VERSION") != "":
		return Cursor
	case getenv("COPILOT_CLI") == "1":
		return Copilot
	}
	return f
}

// Nudge returns the reply that carries a suggestion, or nil if f has none.
func (f Format) Nudge(p Payload, s nudge.Suggestion) []byte {
	switch f {
	case Text:
		return []byte(s.Message() + "\n")
	case JSON:
		fields := []string{"suggest", quote(s.String()), "why", quote(s.Why()), "tool", quote(s.Tool)}
		if s.CallIndex < len(p.Calls) && p.Calls[s.CallIndex].Search == nil {
			fields = append(fields, "command", quote(commandLine(p.Calls[s.CallIndex])))
		}
		return []byte(object(fields...) + "\n")
	}
	if otherToolEvents.Has(p.Event) {
		return f.reply(p.Event, s.Message())
	}
	return f.reply("", s.Message())
}

// Remind returns the reply that carries a primer, or nil if f has none.
func (f Format) Remind(p Payload, text string) []byte {
	switch f {
	case Text:
		return []byte(text)
	case MDC:
		return []byte("---\ndescription: Navigate code with cymbal\nalwaysApply: true\n---\n\n" + text)
	case JSON:
		return []byte(object("systemMessage", quote(text)) + "\n")
	case Cline:
		return nil
	}
	if otherStartEvents.Has(p.Event) {
		return f.reply(p.Event, text)
	}
	return f.reply("SessionStart", text)
}

func (f Format) reply(event, text string) []byte {
	for _, h := range hosts {
		switch {
		case h.format != f:
		case h.key != "":
			return []byte(object(h.key, quote(text)) + "\n")
		default:
			nested := object("hookEventName", quote(cmp.Or(event, h.toolEvent)), "additionalContext", quote(text))
			return []byte(object("hookSpecificOutput", nested) + "\n")
		}
	}
	return nil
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
