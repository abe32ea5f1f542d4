package target

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// Install upgrades only what is still as some release wrote it. This file tells that of
// primers and plugins, and hookline of lines and matchers.

// earlierPlugins are the digests of the plugins of earlier releases.
var earlierPlugins = []string{
	"f74eb023243fbe8e",                                         // the first OpenCode plugin
	"6392e9ea0a2c1066", "3d7a935dee7da4af", "20b6cec1826679e8", // the second release's, for OpenCode, Kilo and pi
}

// wroteKey holds the digest of the text that install last put in a file, so that a
// build from between two releases is recognised too.
const wroteKey = "wrote"

const earlierRelease = "an earlier release wrote it"

// An age says how a primer or a plugin in a file compares with today's.
type age uint8

const (
	current age = iota
	earlier
	edited // by the user, or written by a later release
)

func ageOf(text, today string, memo edit.Memo) age {
	isPrimer := remind.IsPrimer(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) + "\n")
	switch sum := draft.Digest(text); {
	case sum == draft.Digest(today):
		return current
	case isPrimer || sum == memo[wroteKey] || slices.Contains(earlierPlugins, sum):
		return earlier
	}
	return edited
}
