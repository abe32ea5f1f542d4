// Package cymbal reads cymbal's index, and asks cymbal whether it has an update.
//
// It runs no query: each would refresh the index, and two refreshes at once can make the
// agent's own query miss a symbol. It opens the index's SQLite file in this process, takes
// no lock and makes no file. This is the only package of the library that links SQLite,
// besides those that import it: integrations and integrations/live/machine.
package cymbal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A Client is a [nudge.Index] that reads the index which the agent's cymbal keeps. The
// zero value is ready to use, and is safe for concurrent use.
type Client struct {
	// Path is the binary, for [Client.CheckUpdate]. It defaults to the one on PATH, or else
	// the one that install saw.
	Path string
	// Timeout is the longest that a look-up takes. It defaults to 100 ms.
	Timeout time.Duration
}

// ErrNoIndex is the error of a look-up if there is no index, or none that can be trusted
// just now: cymbal is writing to it, its tables are unknown, or it is too slow.
var ErrNoIndex = errors.New("there is no index to read")

// Lookup implements [nudge.Index]. A corrupt index is a [nudge.Obstacle].
//
// A submodule or a nested repository that has no index is answered from that of the
// repository around it.
func (c Client) Lookup(ctx context.Context, dir string, verb nudge.Verb, operands []string) (places []nudge.Place, err error) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, 100*time.Millisecond))
	defer cancel()
	ix, err := findIndex(dir)
	if err != nil {
		return nil, err
	}
	var rows []row
	err = ix.read(ctx, func(db database) (err error) {
		rows, err = db.lookUp(verb, operands)
		return err
	})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	files := fileReader{root: ix.project, isIgnored: repo.Ignorer(ix.project)}
	for _, r := range rows {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("%w: %w", ErrNoIndex, ctx.Err())
		}
		if p, exists := files.describe(r, verb != nudge.VerbOutline); exists {
			places = append(places, p)
		}
	}
	return places, nil
}

// Check returns the path of the index for dir, and the error that a look-up there could
// meet. It reads all of the tables that look-ups use, and so can take seconds.
func (Client) Check(ctx context.Context, dir string) (path string, err error) {
	ix, err := findIndex(dir)
	if err != nil {
		return "", err
	}
	return ix.path, ix.read(ctx, database.check)
}
