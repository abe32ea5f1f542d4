package doctor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const plainText = "from the hooks this repository gets the plain text, which sets the budget without cymbal, because "

// checkEngine reports what keeps a live hook from pacing its notes, and which text the
// hosts get in this project.
func (x *exam) checkEngine() {
	if err := state.CheckWritable(); err != nil {
		x.add("", target.Broken.At("", "the state folder can't be written, so the hooks give no notes: "+err.Error(),
			"make it writable, or set XDG_STATE_HOME to a folder that is"))
	}
	d := x.rehearseStart("")
	path, err := cymbal.Client{}.Check(context.Background(), x.Root)
	_, isCorrupt := errors.AsType[nudge.Obstacle](err)
	switch {
	case d.Reason == nudge.Mode: // checkSettings says so
	case d.Reason != "":
		x.add("", fine("", "the hooks give no text here, because "+d.Reason.Text()))
	case isCorrupt:
		x.add("", target.Broken.At(path, "this repository's index is corrupt, so cymbal's commands fail; where the hooks see that, they give the plain text",
			"delete "+filepath.Base(path)+", and cymbal's next query builds it again"))
	case d.Obstacle != "":
		x.add("", fine("", plainText+d.Obstacle.Text()))
	default:
		usual := "this repository gets the usual text, because cymbal can serve it"
		if path == "" {
			usual += "; its first query will build the index"
		} else if err != nil {
			usual += "; notes say nothing of the code while " + err.Error()
		}
		x.add("", fine("", usual))
		for _, host := range x.answering {
			if obstacle := x.rehearseStart(host).Obstacle; obstacle != "" {
				x.add(host, fine("", plainText+obstacle.Text()))
			}
		}
	}
}

func (x *exam) rehearseStart(host string) live.Decision {
	start := formats.Payload{Moment: formats.Start, Dir: x.Root}
	return machine.Rehearsal().Decide(context.Background(), live.Event{Payload: start, Host: host})
}

// checkSettings reports settings that are broken, or that silence the hooks.
func (x *exam) checkSettings() {
	c, problems := config.Load(x.Root)
	for _, p := range problems {
		kind := map[bool]target.Kind{true: target.Broken, false: target.Notice}[p.Broken]
		x.add("", kind.At(p.Source, p.Err.Error(), "correct or remove it"))
	}
	if effect, isDown := map[config.Mode]string{config.Remind: "there are no notes", config.Off: "the hooks are silent"}[c.Mode]; isDown {
		x.add("", target.Notice.At("", fmt.Sprintf("the mode is %s, so %s; it was set by %s", c.Mode, effect, c.ModeSource), c.ModeFix))
	}
}
