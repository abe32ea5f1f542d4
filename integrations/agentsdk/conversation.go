package agentsdk

import (
	"bytes"
	"context"

	"github.com/cymbal-hook/cymbal-hook/integrations/live"
)

// A Conversation paces the notes for one conversation, as [nudge.Pace] describes. The zero
// value is a new one. It is safe for concurrent use, and must not be copied.
//
// To save one with the agent's history and restore it, pass a pointer to it to package json.
// It takes at most 8 KiB, and holds no command or name.
type Conversation struct{ store oneSession }

// Reset forgets what the agent has been told. Call it after compacting the history.
func (c *Conversation) Reset() { c.store.set(nil) }

// MarshalJSON implements [json.Marshaler]. Later releases read what it writes.
func (c *Conversation) MarshalJSON() ([]byte, error) {
	if data := c.store.Peek(""); data != nil {
		return bytes.Clone(data), nil
	}
	return []byte("{}"), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Conversation) UnmarshalJSON(data []byte) error {
	c.store.set(bytes.Clone(data))
	return nil
}

type conversationKey struct{}

// WithConversation returns a context whose tool calls are paced by c. Calls in any
// other context count as one conversation for each [Bridge].
func WithConversation(ctx context.Context, c *Conversation) context.Context {
	return context.WithValue(ctx, conversationKey{}, c)
}

// oneSession is a [live.Store] that has no use for ids.
type oneSession struct{ memory live.Memory }

func (s *oneSession) Update(_ string, change func([]byte) []byte) error {
	return s.memory.Update("", change)
}

func (s *oneSession) Peek(string) []byte { return s.memory.Peek("") }

func (s *oneSession) set(data []byte) { _ = s.Update("", func([]byte) []byte { return data }) }
