package live

import (
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// start decides on any event but a tool call.
func (e *Engine) start(event Event) Decision {
	settings := e.settings(e.repository(event.Dir))
	if settings.Off {
		return Decision{Reason: Mode}
	}
	e.count(event, Counts{})
	var isTwin, hadPrimer bool
	// An agent above its repositories gets notes though it gets no primer, so its pacing
	// is reset too. If the store fails, a second primer does less harm than none.
	_ = e.update(event, func(s *session) {
		if isTwin, hadPrimer = e.isTwin(s, event), s.Primed; isTwin {
			return
		}
		if event.Moment == formats.Restart || event.Moment == formats.Compaction {
			s.forget()
		}
		s.Primed = event.Moment.Starts() && settings.Obstacle == ""
	})
	switch {
	case settings.Obstacle != "":
		return Decision{Reason: settings.Obstacle}
	case !event.Moment.Starts():
		return Decision{Reason: Unheard}
	case isTwin:
		return Decision{Reason: Twin}
	case event.Moment == formats.Resume && hadPrimer:
		return Decision{Reason: HasPrimer}
	case e.isToldElsewhere(event):
		return Decision{Reason: Elsewhere}
	}
	return Decision{Text: remind.Primer()}
}
