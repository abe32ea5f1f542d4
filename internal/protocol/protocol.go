// Package protocol is the table of how agent hosts talk to a hook: what they send,
// what they call their events and tools, and what they take back.
//
// The --format values, the payload reader, the installed matchers, doctor's sample
// payloads and the plugins' tool lists all come from [Hosts]. The table is static
// data, so it costs nothing at start-up.
package protocol

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// A Host is one agent's side of the conversation.
type Host struct {
	Name string
	// Format is the --format value in the host's hooks. Two hosts have the same one
	// if they run the same file, and the reply then has the shapes of both.
	Format string
	Reply  Reply

	// Events are what install subscribes to, in the order in which it writes them.
	Events []Event
	// OtherEvents also work, for the marketplace's plugin and for hooks wired by hand.
	OtherEvents []Event

	// Tools are what the matcher selects. The first is the shell. A new name goes in kinds too.
	Tools []string
	Reads Reads
	// MatchesPart is set if the host searches a tool's name for the matcher, which
	// must then be anchored.
	MatchesPart bool

	// Sign is a payload key that only this host sends.
	Sign string
	// Guest is set if the host also runs the hooks that are installed for another.
	Guest Guest

	// DirVariable is an environment variable that has the project's directory.
	DirVariable string
	// KeepsWorkdir is set if a command's directory becomes the agent's own.
	KeepsWorkdir bool
	// PowerShellOnWindows is set if its commands run in PowerShell there by default.
	PowerShellOnWindows bool
	// BashTool is the exact name of a tool that runs Bash even so.
	BashTool string
	// AgentIsSession is set if a subagent starts under its parent's session id, but then makes
	// its calls under its own id.
	AgentIsSession bool
	// KeepsPrimer is set if the primer is known to be in the history of a resumed session.
	KeepsPrimer bool
	// ReadsRules is set if install may also give it the primer in a rules file. Where
	// it has, the start event leaves the primer out.
	ReadsRules bool
}

// A Reply says where the text for the model goes.
type Reply struct {
	// Key is a key at the top level.
	Key string
	// Nested means {"hookSpecificOutput": {"hookEventName": …, "additionalContext": …}}.
	Nested bool
	// NoticeKey, if set, carries a line for the user, which the host shows.
	NoticeKey string
}

// A Guest describes a host that runs another's hooks, and wants its own shape back.
type Guest struct {
	// Of is the format of those hooks.
	Of string
	// Variable is set in the environment of the guest's hooks: to Value, if that is given.
	Variable, Value string
	// MayDropNotes is set if the guest may drop text at the other host's tool event.
	// That hook then stays silent where the guest has a hook of its own.
	MayDropNotes bool
}

// An Event is a point at which a host runs hooks.
type Event struct {
	Name string
	When When
	// Sign is a key by which the event is known in a payload that doesn't name it.
	Sign string
}

// When is what an event means, in no host's spelling.
type When uint8

// The meanings.
const (
	ToolUse          When = iota
	SessionStart          // the payload's source may say more
	SubagentStart         // a subagent begins, with a context of its own
	BeforeCompaction      // the reply can carry no text
	AfterCompaction
)

// Why a session starts, as a payload's source has it. Any other value means a new session.
const (
	ResumeSources  wordlist.List = "resume fork"
	RestartSources wordlist.List = "compact clear"
)

// Find returns the first host that matches, or nil.
func Find(matches func(*Host) bool) *Host {
	for i := range Hosts {
		if matches(&Hosts[i]) {
			return &Hosts[i]
		}
	}
	return nil
}

// Named returns the host of that name. It panics on any other, since names come from
// the source code and never from input.
func Named(name string) *Host {
	h := Find(func(h *Host) bool { return h.Name == name })
	if h == nil {
		panic("protocol: the table has no host named " + name)
	}
	return h
}

// ProjectDir returns the project's directory as a host has put it in the environment, or "".
func ProjectDir(getenv func(string) string) string {
	if h := Find(func(h *Host) bool { return h.DirVariable != "" && getenv(h.DirVariable) != "" }); h != nil {
		return getenv(h.DirVariable)
	}
	return ""
}

// Event returns the first of the installed events that has this meaning.
func (h *Host) Event(when When) (Event, bool) {
	for _, e := range h.Events {
		if e.When == when {
			return e, true
		}
	}
	return Event{}, false
}

// Matcher returns the matcher to install for an event, or "" if it needs none.
func (h *Host) Matcher(e Event) string {
	if e.When != ToolUse {
		return ""
	}
	names := strings.Join(h.Tools, "|")
	if h.MatchesPart {
		return "^(" + names + ")$"
	}
	return names
}
