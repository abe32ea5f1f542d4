package cymbal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

const updateTimeout = 1500 * time.Millisecond

// CheckUpdate asks cymbal whether it has a newer release, and waits 1.5 s at most.
// It returns the zero value if cymbal is current, and an error if cymbal doesn't know.
func (c Client) CheckUpdate(ctx context.Context) (remind.Update, error) {
	ctx, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	stdout, _, err := c.run(ctx, process{args: []string{"version", "--json"}})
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
	if err == nil {
		err = json.Unmarshal(stdout, &reply)
	}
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
