package integrations

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

// Install upgrades only what is still as some release wrote it, so this file lists what
// earlier releases wrote. The archives in testdata/releases fail a test if a row is
// missing. The forms of command lines are in command.go, and the primers in remind.

// releasedEvents are the events that earlier releases installed, with their matchers.
var releasedEvents = []struct{ host, event, matcher string }{
	{"claude-code", "PreToolUse", "Bash|Grep|Glob"},
	{"claude-code", "SessionStart", ""},
	{"claude-code", "SubagentStart", ""},
	{"codex", "PreToolUse", "Bash"},
	{"codex", "SessionStart", ""},
	{"copilot", "postToolUse", "bash|grep|rg|glob"},
	{"copilot", "sessionStart", ""},
	{"cursor", "postToolUse", "^(Shell|Grep)$"},
	{"cursor", "sessionStart", ""},
	{"gemini", "AfterTool", "^(run_shell_command|grep_search|glob)$"},
	{"gemini", "SessionStart", ""},
}

// releasedPlugins are the digests of the plugins of earlier releases.
var releasedPlugins = []string{
	"f74eb023243fbe8e", // the first OpenCode plugin
}

// releasedMatchers returns the matchers that earlier releases gave an event. It
// returns none for an event that is new.
func (e event) releasedMatchers() (matchers []string) {
	for _, r := range releasedEvents {
		if r.host == e.host.Name && r.event == e.Name {
			matchers = append(matchers, r.matcher)
		}
	}
	return matchers
}

// digest identifies a text whatever git or a formatter has done to its white space.
func digest(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), " ")))
	return hex.EncodeToString(sum[:8])
}

// wroteNote holds the digest of the text that install last put in a file, so that a
// build from between two releases is recognised too.
const wroteNote = "wrote"

// An age says how a primer or a plugin in a file compares with today's.
type age uint8

const (
	current age = iota
	earlier
	edited // by the user, or written by a later release
)

func ageOf(text, today string, notes map[string]string) age {
	isPrimer := remind.IsPrimer(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) + "\n")
	switch sum := digest(text); {
	case sum == digest(today):
		return current
	case isPrimer || sum == notes[wroteNote] || slices.Contains(releasedPlugins, sum):
		return earlier
	}
	return edited
}
