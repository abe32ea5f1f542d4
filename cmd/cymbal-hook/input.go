package main

import (
	"errors"
	"os"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/stdio"
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// readPayload takes the call from the arguments, or else from stdin. Even with an
// error the payload has a directory.
func readPayload(format formats.Format, command []string) (p formats.Payload, err error) {
	if len(command) > 0 && command[0] == "--" {
		command = command[1:]
	}
	switch {
	case len(command) == 1:
		p.Calls = []nudge.Call{{Line: command[0]}}
	case len(command) > 1:
		p.Calls = []nudge.Call{{Argv: command}}
	case stdio.IsTerminal(os.Stdin):
		err = errors.New("there is no input")
	default:
		p, err = formats.Reader{Format: format, Getenv: os.Getenv}.Read(stdio.Impatient(os.Stdin, time.Second))
	}
	if p.Dir == "" {
		p.DefaultDir(protocol.ProjectDir(os.Getenv))
	}
	if p.Dir == "" {
		dir, _ := os.Getwd()
		p.DefaultDir(dir)
	}
	return p, err
}

// isProbe reports whether doctor is trying the hook, which then answers as it would without --live.
func isProbe() bool { return os.Getenv(state.ProbeVariable) != "" }

// isLive reports whether a payload goes to the engine. Without the flag a real session's
// does, so that a hook wired by hand behaves as an installed one.
func isLive(flag *bool, p formats.Payload) bool {
	switch {
	case isProbe():
		return false
	case flag != nil:
		return *flag
	}
	return p.Session != "" && state.FindCymbal() != ""
}
