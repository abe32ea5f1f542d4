// Package agentsdk gives the primer and the nudges to an agent that is written in Go.
//
// Agent SDKs have no hook that can add text for the model, so [Wrap] wraps the tool
// instead, and adds the nudge to its result. The package imports no SDK: it fits any
// handler that takes its arguments as a map or as a string.
package agentsdk

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// Instructions returns an agent's instructions with the primer added, once.
func Instructions(instructions string) string {
	if strings.Contains(instructions, remind.Primer()) {
		return instructions
	}
	return appendParagraph(instructions, remind.Primer())
}

// A Tool is a kind of tool, which says what its arguments are called.
type Tool string

// The kinds of tool.
const (
	Shell Tool = "shell" // command (a line or an argv) or commands; workdir
	Grep  Tool = "grep"  // pattern; path, glob, type
	Glob  Tool = "glob"  // pattern; path
	Read  Tool = "read"  // path; offset and limit, or start_line and end_line

	PowerShell Tool = "powershell" // as for Shell
)

// A Bridge is what an agent's tools share. The zero value is ready to use. It is safe
// for concurrent use, and must not be copied or changed once it is in use.
type Bridge struct {
	// Dir is the project's directory. It defaults to the working directory.
	Dir string
	// Index, if set, checks each nudge. See package integrations/cymbal.
	Index nudge.Index
	// Settings, if set, returns the settings for a repository, such as names to ignore. For
	// those of the installed hook, use Settings in package integrations/live/machine.
	Settings func(repository string) live.Settings

	conversation Conversation // for a context that has none
}

// A Conversation paces the nudges for one conversation, as [nudge.Pace] describes.
// The zero value is a new one. It is safe for concurrent use.
type Conversation struct{ store live.Memory }

// session is the id of a conversation in its own store.
const session = "conversation"

// Reset forgets what the agent has been told. Call it after compacting the history.
func (c *Conversation) Reset() {
	engine := live.Engine{Store: &c.store}
	engine.Decide(context.Background(), live.Event{Payload: formats.Payload{Moment: formats.Restart, Session: session}})
}

type conversationKey struct{}

// WithConversation returns a context whose tool calls are paced by c. Calls in any
// other context count as one conversation for each [Bridge].
func WithConversation(ctx context.Context, c *Conversation) context.Context {
	return context.WithValue(ctx, conversationKey{}, c)
}

// Wrap returns a handler that calls handler, and adds a nudge to the result when one
// is due. A string argument is JSON, or else the bare command, pattern or path.
//
// The arguments and the error pass through as they are, and so does a result that comes
// with an error. Otherwise the note goes:
//
//   - at the end of a string or a []byte;
//   - in a copy of a map[string]any, under [NoteKey];
//   - beside any other value, in a [Noted].
func Wrap[Args map[string]any | string](
	b *Bridge, tool Tool, handler func(context.Context, Args) (any, error),
) func(context.Context, Args) (any, error) {
	return func(ctx context.Context, args Args) (any, error) {
		event := b.event(tool, args) // first, since the handler may change a map
		result, err := handler(ctx, args)
		event.Unheard = err != nil
		if d := b.engine(ctx).Decide(ctx, event); d.Text != "" {
			result = withNote(result, d.Text)
		}
		return result, err
	}
}

func (b *Bridge) event(tool Tool, args any) live.Event {
	text, isText := args.(string)
	input := []byte(text)
	if isText && !isObject(input) {
		bare := map[string]any{"command": text, "pattern": text}
		if tool == Read {
			bare["path"] = text
		}
		args, isText = bare, false
	}
	if !isText {
		input, _ = json.Marshal(args) // what isn't JSON is no search
	}
	dir, _ := filepath.Abs(b.Dir) // without one, relative paths still count
	calls := formats.Reader{}.Calls(dir, string(tool), input)
	return live.Event{Payload: formats.Payload{Session: session, Dir: dir, Calls: calls}}
}

func (b *Bridge) engine(ctx context.Context) *live.Engine {
	c, _ := ctx.Value(conversationKey{}).(*Conversation)
	if c == nil {
		c = &b.conversation
	}
	return &live.Engine{Store: &c.store, Disk: live.Disk{}, Index: b.Index, Settings: b.Settings}
}
