package hook

import "github.com/cymbal-hook/cymbal-hook/nudge"

// Nudge returns the reply to a tool call, or nil.
func (r Request) Nudge() []byte {
	s, ok := nudge.Analyze(r.Calls...).Suggestion()
	if !ok || r.Live && !isProbe() && !canServe(r.Dir) {
		return nil
	}
	return r.caller().Nudge(r.Payload, s)
}
