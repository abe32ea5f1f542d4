package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// deliver returns the code that a host gives its shell, and the shell's standard input.
func deliver(p target.Probe, inPowerShell bool) (code, stdin string) {
	line, payload := p.Line.String(), p.Host.Sample(p.Event.Event)
	switch {
	case p.Delivery != target.InText:
		return line, payload
	case inPowerShell:
		return "@'\n" + payload + "\n'@ | & " + line, ""
	}
	return line + " <<'CURSOR_HOOK_EOF'\n" + payload + "\nCURSOR_HOOK_EOF", ""
}

// run starts the process that the host would, on a payload of the host's shape.
func (l Launcher) run(p target.Probe) error {
	inPowerShell := l.Windows && p.Line.Shell != hookline.Posix && p.Line.Shell != hookline.FirstPosix
	code, stdin := deliver(p, inPowerShell)
	argv := []string{"/bin/sh", "-c", code}
	switch {
	case p.Delivery == target.NoShell:
		argv = append([]string{p.Line.Path()}, strings.Fields(p.Line.Args)...)
	case inPowerShell:
		argv = []string{"powershell", "-NoProfile", "-NonInteractive", "-Command", code}
	case l.Windows:
		argv[0] = "sh"
	}
	program := l.lookPath(argv[0])
	if program == "" {
		return fmt.Errorf("can't be tried without %s", argv[0])
	}
	ctx, cancel := context.WithTimeout(context.Background(), target.TimeoutSeconds*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = l.Home, strings.NewReader(stdin), time.Second
	// To look for an update, the hook would run whichever cymbal it finds.
	cmd.Env = append(os.Environ(), state.ProbeVariable+"=1", "PATH="+l.path(), "CYMBAL_NO_UPDATE_NOTIFIER=1")
	for _, host := range protocol.Hosts { // Doctor may itself be run by an agent.
		if host.Guest.Variable != "" {
			cmd.Env = append(cmd.Env, host.Guest.Variable+"=")
		}
	}
	reply, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("failed: %w", err)
	}
	return check(p.Event, string(reply))
}

// check requires the right text, under the key where the host looks for it.
func check(e hookline.Event, reply string) error {
	if e.When == protocol.BeforeCompaction { // This event takes no text.
		return nil
	}
	if reply == "" {
		return errors.New("gave no answer")
	}
	object, _ := edit.DecodeJSON(reply) // Anything but one object has no text.
	keys := []string{e.Host.Reply.Key}
	if keys[0] == "" {
		keys = []string{"hookSpecificOutput", "additionalContext"}
	}
	text := hostconfig.Value{Any: object}.Get(keys...).Text()
	if e.Verb() == hookline.Nudge && strings.Contains(text, "cymbal search FindUser") || e.Verb() == hookline.Remind && hostconfig.PastedPrimer(text).Primer {
		return nil
	}
	return fmt.Errorf("gave a wrong answer: %.80q", reply)
}
