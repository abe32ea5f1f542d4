package cymbal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

const updateTimeout = 1500 * time.Millisecond

// CheckUpdate asks cymbal whether it has a newer release, and waits 1.5 s at most.
// It returns the zero value if cymbal is current, and an error if cymbal doesn't know.
func (c Client) CheckUpdate(ctx context.Context) (remind.Update, error) {
	ctx, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	var reply struct {
		Results struct {
			Update struct {
				Available       bool
				Command, Source string
				Latest          string `json:"latest_version"`
				URL             string `json:"release_url"`
			}
		}
	}
	err := c.runJSON(ctx, &reply, "version", "--json")
	switch u := reply.Results.Update; {
	case err != nil:
		return remind.Update{}, fmt.Errorf("cymbal version: %w", err)
	case u.Available:
		return remind.Update{Version: u.Latest, Command: cmp.Or(u.Command, u.URL)}, nil
	case u.Source == "none" || u.Source == "":
		return remind.Update{}, errors.New("cymbal version: its release check got no answer")
	}
	return remind.Update{}, nil
}

// runJSON runs cymbal, and decodes the start of what it prints.
func (c Client) runJSON(ctx context.Context, reply any, args ...string) error {
	cmd := exec.CommandContext(ctx, cmp.Or(c.Path, state.FindCymbal(), "cymbal"), args...)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { stdout.Close() })() // a child of cymbal's may hold the pipe open
	err = json.NewDecoder(io.LimitReader(stdout, 1<<20)).Decode(reply)
	return errors.Join(err, cmd.Wait())
}
