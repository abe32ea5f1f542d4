package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/term"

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
	case term.IsTerminal(int(os.Stdin.Fd())):
		err = errors.New("there is no input")
	default:
		p, err = formats.Reader{Format: format, Getenv: os.Getenv}.Read(impatientStdin())
	}
	dir, _ := os.Getwd()
	p.DefaultDir(cmp.Or(protocol.ProjectDir(os.Getenv), dir))
	return p, err
}

// impatientStdin fails after two seconds, since a host may neither write to the pipe nor close it.
func impatientStdin() io.Reader {
	in, feed := io.Pipe()
	time.AfterFunc(2*time.Second, func() { feed.CloseWithError(errors.New("gave up waiting for input")) })
	go func() {
		_, err := io.Copy(feed, os.Stdin)
		feed.CloseWithError(err)
	}()
	return in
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
