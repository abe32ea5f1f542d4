package integrations

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A probe tries a hook on a payload of its host's shape. It has the command in parts
// and spells the line anew, so that no text from a file ever reaches a shell.
type probe struct {
	event
	command command
	// deliver is nil if the host starts the program itself, without a shell.
	deliver delivery
}

// A delivery is a way in which a host hands the payload to a command line. It returns
// the shell's code and its standard input.
type delivery func(line, payload string, inPowerShell bool) (code, stdin string)

func onStdin(line, payload string, _ bool) (code, stdin string) { return line, payload }

// inText is how Cursor delivers by default: as a part of the code.
func inText(line, payload string, inPowerShell bool) (code, stdin string) {
	if inPowerShell {
		return "@'\n" + payload + "\n'@ | & " + line, ""
	}
	return line + " <<'CURSOR_HOOK_EOF'\n" + payload + "\nCURSOR_HOOK_EOF", ""
}

// process returns the arguments and the input of the process that the host would start.
func (p probe) process(windows bool) (argv []string, stdin string) {
	payload := p.host.Sample(p.Event)
	if p.deliver == nil {
		return append([]string{p.command.path()}, strings.Fields(p.command.args)...), payload
	}
	inPowerShell := windows && p.command.shell != posix && p.command.shell != firstPosix
	code, stdin := p.deliver(p.command.String(), payload, inPowerShell)
	switch {
	case inPowerShell:
		return []string{"powershell", "-NoProfile", "-NonInteractive", "-Command", code}, stdin
	case windows:
		return []string{"sh", "-c", code}, stdin
	}
	return []string{"/bin/sh", "-c", code}, stdin
}

func (p probe) run(s site) error {
	argv, stdin := p.process(s.windows)
	program, err := s.lookPath(argv[0])
	if err != nil {
		return fmt.Errorf("can't be tried: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeoutSeconds*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = s.home, strings.NewReader(stdin), time.Second
	cmd.Env = append(os.Environ(), state.ProbeVariable+"=1", "PATH="+s.trustedPath())
	// To look for an update, the hook would run whichever cymbal it finds.
	cmd.Env = append(cmd.Env, "CYMBAL_NO_UPDATE_NOTIFIER=1")
	for _, host := range protocol.Hosts { // Doctor may itself be run by an agent.
		if host.Guest.Variable != "" {
			cmd.Env = append(cmd.Env, host.Guest.Variable+"=")
		}
	}
	reply, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("failed: %w", err)
	}
	return p.check(reply)
}

// check requires the right text, in the place where the host looks for it.
func (p probe) check(reply []byte) error {
	if p.When == protocol.BeforeCompaction { // This event takes no text.
		return nil
	}
	if len(reply) == 0 {
		return errors.New("gave no answer")
	}
	var object map[string]any
	_ = json.Unmarshal(reply, &object) // Anything but one object leaves it empty.
	key := p.host.Reply.Key
	if key == "" {
		object, _ = object["hookSpecificOutput"].(map[string]any)
		key = "additionalContext"
	}
	text, _ := object[key].(string)
	right := strings.Contains(text, "cymbal search FindUser")
	if p.verb() == remindVerb {
		right = ageOf(text, remind.Primer(), nil) != edited
	}
	if !right {
		return fmt.Errorf("gave a wrong answer: %.80q", reply)
	}
	return nil
}
