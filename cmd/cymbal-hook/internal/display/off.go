package display

import (
	"fmt"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/config"
)

// TurnedOff is the output of off.
type TurnedOff struct {
	Root  string    // or config.Everywhere
	Until time.Time // or zero
}

// Render says where and how long the hooks are off, and how to undo that.
func (t TurnedOff) Render(p *Page) {
	ending, undo := ".", "cymbal-hook on"
	if !t.Until.IsZero() {
		ending = " until " + config.Clock(t.Until) + "."
	}
	if t.Root == config.Everywhere {
		undo += " --everywhere"
	}
	p.hooksAre(yellow.text("off"), t.Root, ending)
	p.prose(plain.text("To undo this, run `" + undo + "`."))
}

// TurnedOn is the output of on.
type TurnedOn struct {
	Root         string // or config.Everywhere
	OffElsewhere bool
	Settings     config.Config // those now in force in the working directory
}

// Render says where the hooks are on, and what still keeps them quiet.
func (t TurnedOn) Render(p *Page) {
	if t.Settings.Mode == config.Full {
		p.hooksAre(green.text("on"), t.Root, ".")
	} else {
		p.prose(plain.text(fmt.Sprintf("No `cymbal-hook off` applies here now, but the mode is %s. It was set by %s; to change it, %s.",
			t.Settings.Mode, t.Settings.ModeSource, t.Settings.ModeFix)))
	}
	if t.OffElsewhere {
		p.prose(plain.text("Other repositories are still off. To undo that, run `cymbal-hook on --everywhere`."))
	}
}

// OffForgotten is what uninstall adds when the state that it deleted had something off.
type OffForgotten struct{}

// Render warns of the hooks that uninstall can't know of.
func (OffForgotten) Render(p *Page) {
	p.line()
	p.prose(plain.text("This also forgot `cymbal-hook off`. If a teammate's hooks or a plugin remain where you had turned them off, run it again there."))
}

func (p *Page) hooksAre(state span, root, ending string) {
	if root == config.Everywhere {
		p.prose(plain.text("The hooks are "), state, plain.text(" everywhere"+ending))
		return
	}
	p.prose(plain.text("The hooks are "), state, plain.text(" in "), bold.text(short(root)), plain.text(" and its worktrees"+ending))
}
