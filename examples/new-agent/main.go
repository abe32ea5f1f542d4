// Command new-agent is a whole hook for an agent that cymbal-hook doesn't know. It reads one
// event on stdin and prints the text for the model, if there is any: the primer at the start
// of a session, and notes on the agent's tools "sh" and "open". It follows the user's settings,
// paces each session, checks the index and keeps statistics, as the installed hook does.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
)

func main() {
	tools := map[string]formats.ToolKind{"sh": formats.ShellTool, "open": formats.ReadTool}
	payload, err := formats.Reader{Tools: tools}.Read(os.Stdin)
	if err != nil {
		return // a hook must never get in the agent's way
	}
	dir, _ := os.Getwd()
	payload.DefaultDir(dir) // without a directory, the engine can't find the repository
	decision := machine.Engine().Decide(context.Background(), live.Event{Payload: payload, Host: "new-agent"})
	fmt.Print(decision.Text)
}
