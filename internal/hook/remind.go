package hook

import (
	"encoding/json"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// Remind returns the reply to the start of a session, or nil.
func (r Request) Remind(policy UpdatePolicy) []byte {
	if isProbe() || r.Format == formats.MDC {
		policy = UpdateOff
	}
	text := remind.Primer()
	if r.isLive() {
		around := r.look()
		if !r.start(around) {
			return nil
		}
		if r.hasCursorRule(around) {
			text = ""
		}
	}
	update := policy.check()
	if text += update.Notice(); text == "" {
		return nil
	}
	if r.Format == formats.OpenCode && claimNotification(update) {
		reply, _ := json.Marshal(map[string]string{"additionalContext": text, "notification": update.Summary()})
		return append(reply, '\n')
	}
	return r.caller().Remind(r.Payload, text)
}

// start records the start of a session, and reports whether it needs an answer.
func (r Request) start(around surroundings) (answer bool) {
	if around.Mode == config.Off {
		return false
	}
	r.count(around, state.HostStats{})
	if answer = around.obstacle().Reason == ""; answer && r.Session != "" {
		// A second primer does less harm than none, so a busy file means yes.
		_ = r.updateSession(10*state.Moment, func(s *session) {
			answer = !s.isTwin(r)
			if r.Source == "compact" || r.Source == "clear" { // the model has forgotten
				*s = session{Recent: s.Recent[len(s.Recent)-1:]}
			}
		})
	}
	return answer
}
