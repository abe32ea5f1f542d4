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

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A probe runs an installed command on a payload of its host's shape.
type probe struct {
	event
	argv []string
}

// probeSearch is the command in every nudge's payload.
const probeSearch = `"rg -n FindUser ."`

func (p probe) run(dir string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeoutSeconds*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.argv[0], p.argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = dir, strings.NewReader(p.payload), time.Second
	cmd.Env = append(os.Environ(), state.ProbeVariable+"=1", "CURSOR_VERSION=", "COPILOT_CLI=")
	reply, err := cmd.Output()
	want := "cymbal search FindUser"
	if p.verb == remindVerb {
		want = "cymbal investigate"
	}
	switch {
	case err != nil:
		return fmt.Errorf("failed: %w", err)
	case len(reply) == 0:
		return errors.New("gave no answer")
	case !json.Valid(reply) || !strings.Contains(string(reply), want):
		return fmt.Errorf("gave a wrong answer: %.80q", reply)
	}
	return nil
}
