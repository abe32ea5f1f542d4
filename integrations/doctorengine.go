package integrations

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	engine "github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// checkEngine reports what keeps a live hook from pacing its notes, and which text the
// hosts get in the project at dir.
func checkEngine(dir string, hosts []string) (findings []Finding) {
	if err := state.CheckWritable(); err != nil {
		findings = append(findings, Finding{
			Level: Failure, Text: "the state folder can't be written, so the hooks give no notes: " + err.Error(),
			Fix: "make it writable, or set XDG_STATE_HOME to a folder that is",
		})
	}
	const plain = "this repository gets the plain text, which sets the budget without cymbal, because "
	d := rehearseStart(dir, "")
	path, err := cymbal.Client{}.Check(context.Background(), dir)
	_, isCorrupt := errors.AsType[nudge.Obstacle](err)
	switch {
	case d.Reason == nudge.Mode: // checkSettings says so
		return findings
	case d.Reason != "":
		return append(findings, Finding{Level: OK, Text: "the hooks give no text here, because " + d.Reason.Text()})
	case isCorrupt:
		return append(findings, Finding{
			Level: Failure, Path: path, Text: "this repository's index is corrupt, so cymbal's commands fail; where the hooks see that, they give the plain text",
			Fix: "delete " + filepath.Base(path) + ", and cymbal's next query builds it again",
		})
	case d.Obstacle != "":
		return append(findings, Finding{Level: OK, Text: plain + d.Obstacle.Text()})
	}
	usual := Finding{Level: OK, Text: "this repository gets the usual text, because cymbal can serve it"}
	if path == "" {
		usual.Text += "; its first query will build the index"
	} else if err != nil {
		usual.Text += "; notes say nothing of the code while " + err.Error()
	}
	findings = append(findings, usual)
	for _, host := range hosts {
		if obstacle := rehearseStart(dir, host).Obstacle; obstacle != "" {
			findings = append(findings, Finding{Level: OK, Host: host, Text: plain + obstacle.Text()})
		}
	}
	return findings
}

func rehearseStart(dir, host string) live.Decision {
	start := formats.Payload{Moment: formats.Start, Dir: dir}
	return engine.Rehearsal().Decide(context.Background(), live.Event{Payload: start, Host: host})
}
