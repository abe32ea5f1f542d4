package integrations

import (
	"context"
	"errors"

	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// checkEngine reports what keeps a live hook from pacing its notes, or from checking them.
// It tries the index with the given cymbal, if there is one.
func checkEngine(m machine, cymbalPath string) (findings []Finding) {
	if err := state.CheckWritable(); err != nil {
		findings = append(findings, Finding{
			Level: Failure, Text: "the state folder can't be written, so the hooks give no notes: " + err.Error(),
			Fix: "make it writable, or set XDG_STATE_HOME to a folder that is",
		})
	}
	if c, _ := config.Load(m.root); !m.inRepo || !c.Index || cymbalPath == "" {
		return findings
	}
	switch err := tryIndex(cymbalPath, m.root); {
	case errors.Is(err, cymbal.ErrNoIndex):
		findings = append(findings, Finding{
			Level: Warning, Text: "this repository has no index, so notes can't say where a name is defined", Fix: "run `cymbal index .`",
		})
	case errors.Is(err, cymbal.ErrSlow) || errors.Is(err, context.DeadlineExceeded):
		findings = append(findings, Finding{
			Level: Warning, Text: "this repository's index is slow: it doesn't answer in 250 ms, so notes on searches go unchecked",
			Fix: "run `cymbal index .`; if it stays slow, leave folders out with its --exclude, or set \"index\" to false in the settings",
		})
	}
	return findings
}

// tryIndex asks the index as a hook would, though of a temporary copy. It tries up to three
// times, since the machine may be busy for a moment.
func tryIndex(cymbalPath, root string) (err error) {
	for range 3 {
		_, err = cymbal.Client{Path: cymbalPath, NoState: true}.Lookup(context.Background(), root, nudge.VerbShow, []string{"main"})
		if !errors.Is(err, context.DeadlineExceeded) {
			break
		}
	}
	return err
}
