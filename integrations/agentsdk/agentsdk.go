// Package agentsdk gives the primer and the notes to an agent that is written in Go.
//
// Agent SDKs have no hook that can add text for the model, so [Wrap] wraps the tool
// instead, and adds the note to its result. The package imports no SDK: it fits any
// handler that takes a context and its arguments.
package agentsdk

import (
	"context"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// The kinds of tool, with the usual names of their arguments. For other names, see [Names].
const (
	Shell      = formats.ShellTool      // command (a line or an argv) or commands; workdir
	PowerShell = formats.PowerShellTool // the same
	Grep       = formats.GrepTool       // pattern; path, glob, type
	Glob       = formats.GlobTool       // pattern; path
	Read       = formats.ReadTool       // path; offset and limit, or start_line and end_line
)

// A Bridge is what an agent's tools share. The zero value is ready to use. It is safe
// for concurrent use, and must not be copied or changed once it is in use.
type Bridge struct {
	// Dir is the project's directory. It defaults to the working directory.
	Dir string
	// Index, if set, checks each note. See package integrations/cymbal.
	Index nudge.Index
	// Settings, if set, returns the settings for a repository, such as names to ignore. For
	// those of the installed hook, use Settings in package integrations/live/machine. Without
	// it, cymbal is taken to be installed where the tools run, which may be another machine.
	Settings func(repository string) live.Settings
	// Aliases teach it the programs of your own that the agent runs in the shell.
	Aliases nudge.Aliases

	conversation Conversation // for a context that has none
	hasPrimer    atomic.Bool
}

// Instructions returns an agent's instructions with the primer that the settings call for.
// That is none if the mode is off, and the plain one where cymbal can't serve.
//
// Unless this has given a primer, each conversation gets a note at its first search or read.
func (b *Bridge) Instructions(instructions string) string {
	start := live.Event{Payload: formats.Payload{Moment: formats.Start, Dir: b.dir()}}
	primer := b.engine(nil).Decide(context.Background(), start).Text
	b.hasPrimer.Store(primer != "")
	return addOnce(instructions, primer)
}

// Instructions returns an agent's instructions with the usual primer added, whatever the
// settings say. See [Bridge.Instructions], which follows them.
func Instructions(instructions string) string { return addOnce(instructions, remind.Primer()) }

func addOnce(instructions, primer string) string {
	if strings.Contains(instructions, primer) {
		return instructions
	}
	return appendParagraph(instructions, primer)
}

// Wrap returns a handler that calls handler, and adds a note to the result when one is due.
//
// The arguments may be a struct, a map or JSON. A string that isn't JSON is the bare command,
// pattern or path. They pass through as they are, and so do an error and the result that
// comes with it. Otherwise the note goes:
//
//   - under [NoteKey], in a string or a []byte that holds a JSON object or array;
//   - at the end of any other string or []byte;
//   - under [NoteKey], in a copy of a map[string]any;
//   - beside any other value, a json.RawMessage included, in a [Noted].
func Wrap[Args, Result any](
	b *Bridge, kind formats.ToolKind, handler func(context.Context, Args) (Result, error), names ...Names,
) func(context.Context, Args) (any, error) {
	return func(ctx context.Context, args Args) (any, error) {
		dir := b.dir()
		calls := formats.Reader{}.Calls(dir, string(kind), usualArguments(kind, args, names)) // first, since the handler may change a map
		result, err := handler(ctx, args)

		event := live.Event{Payload: formats.Payload{Session: "conversation", Dir: dir, Calls: calls}, Unheard: err != nil}
		conversation, _ := ctx.Value(conversationKey{}).(*Conversation)
		if conversation == nil {
			conversation = &b.conversation
		}
		if note := b.engine(&conversation.store).Decide(ctx, event).Text; note != "" {
			return withNote(result, note), err
		}
		return result, err
	}
}

func (b *Bridge) dir() string {
	dir, _ := filepath.Abs(b.Dir) // without one, relative paths still count
	return dir
}

func (b *Bridge) engine(store live.Store) *live.Engine {
	return &live.Engine{
		Store: store, Disk: live.Disk{}, Index: b.Index, Settings: b.Settings, Aliases: b.Aliases, Host: host(b.hasPrimer.Load()),
	}
}

// A host is true if the agent's instructions have the primer, as a rules file would.
type host bool

func (h host) HasPrimer(live.Event) bool        { return bool(h) }
func (host) IsToldElsewhere(live.Event) bool    { return false }
func (host) SandboxStopsCymbal(live.Event) bool { return false }
