package live

import (
	"context"
	"errors"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// start decides on any event but a tool call.
func (t *turn) start(ctx context.Context) Decision {
	settings, moment := t.settings(t.repository(t.event.Dir)), t.event.Moment
	if settings.Off {
		return Decision{Reason: nudge.Mode}
	}
	t.count(Counts{})
	isOutside := settings.Obstacle == nudge.NoRepository
	var isTwin, hadPrimer bool
	// An agent above its repositories gets notes though it gets no primer, so its pacing
	// is reset too. If the store fails, a second primer does less harm than none.
	_ = t.update(func(s *session) {
		isTwin, hadPrimer = t.isTwin(s), s.HasPrimer
		if isTwin {
			return
		}
		if moment == formats.Restart || moment == formats.Compaction {
			s.forget()
		}
		s.HasPrimer = moment.Starts() && !isOutside
	})
	switch {
	case isOutside:
		return Decision{Reason: nudge.NoRepository}
	case !moment.Starts():
		return Decision{Reason: nudge.Unheard}
	case isTwin:
		return Decision{Reason: nudge.Twin}
	case moment == formats.Resume && hadPrimer:
		return Decision{Reason: nudge.HasPrimer}
	case t.hostSays(Host.IsToldElsewhere):
		return Decision{Reason: nudge.Elsewhere}
	}
	_, err := t.Lookup(ctx, t.event.Dir, nudge.VerbShow, nil)
	if obstacle, ok := errors.AsType[nudge.Obstacle](err); ok {
		return Decision{Text: remind.PlainPrimer(), Obstacle: obstacle.Reason}
	}
	return Decision{Text: remind.Primer()}
}
