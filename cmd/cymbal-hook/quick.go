package main

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
)

// parseQuickly reads nudge's arguments as hooks spell them, and fails on anything else.
// It runs before every tool call, where building kong's grammar would take longer
// than all that nudge then does.
func parseQuickly(args []string) (c nudgeCmd, ok bool) {
	if args[0] != "nudge" {
		return c, false
	}
	c.Format = formats.ClaudeCode
	for i := 1; i < len(args); i++ {
		format, isFormat := strings.CutPrefix(args[i], "--format=")
		switch {
		case isFormat && slices.Contains(formats.NudgeFormats(), format):
			c.Format = formats.Format(format)
		case args[i] == "--live":
			c.Live = new(true)
		case args[i] == "--":
			c.Command = args[i:]
			return c, true
		default:
			return c, false
		}
	}
	return c, true
}
