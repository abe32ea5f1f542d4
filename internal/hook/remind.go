package hook

import (
	"encoding/json"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// Remind returns the reply to the start of a session, or nil.
func (r Request) Remind(policy UpdatePolicy) []byte {
	if isProbe() || r.Format == formats.MDC {
		policy = UpdateOff
	}
	if r.Live && !isProbe() && !canServe(r.Dir) {
		return nil
	}
	update := policy.check()
	text := remind.Primer() + update.Notice()
	if r.Format == formats.OpenCode && claimNotification(update) {
		reply, _ := json.Marshal(map[string]string{"additionalContext": text, "notification": update.Summary()})
		return append(reply, '\n')
	}
	return r.caller().Remind(r.Payload, text)
}
