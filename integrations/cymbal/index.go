package cymbal

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const defaultTimeout = 250 * time.Millisecond

// A query refreshes a stale index, which can take seconds. After a time-out the index
// is left alone, in the hope that the agent's own query will do that.
const pause = 5 * time.Minute

// slowFile has the time of each index's last time-out, by a hash of its path.
const slowFile state.File[map[string]time.Time] = "slow.json"

// Lookup implements [nudge.Index]. It fails at once if dir has no index yet, or had a
// time-out in the last five minutes.
func (c Client) Lookup(ctx context.Context, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	path := indexPath(dir)
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return nil, errors.New("there is no index yet")
	}
	if slow, _ := slowFile.Read(); state.Within(slow[digest(path)], pause) {
		return nil, errors.New("it was too slow a moment ago")
	}
	args := []string{string(verb), "--json"}
	if verb == nudge.VerbShow {
		args = []string{"search", "--json", "--exact"}
	}
	limited, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, defaultTimeout))
	defer cancel()
	stdout, stderr, err := c.run(limited, dir, append(args, names...)...)

	switch timedOut := errors.Is(err, context.DeadlineExceeded); {
	case timedOut && ctx.Err() == nil && !c.NoState:
		recordTimeout(digest(path))
	case len(bytes.TrimSpace(stdout)) > 0 || timedOut:
	case args[0] == "search" && bytes.Contains(stderr, []byte("Error: no results found")), args[0] != "search" && err == nil:
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cymbal %s: %w", args[0], err)
	}
	return parsePlaces(stdout, verb)
}

func recordTimeout(key string) {
	_ = slowFile.Update(state.Moment, func(slow *map[string]time.Time) {
		maps.DeleteFunc(*slow, func(_ string, t time.Time) bool { return !state.Within(t, pause) })
		if *slow == nil {
			*slow = map[string]time.Time{}
		}
		(*slow)[key] = time.Now()
	})
}

// indexPath returns where cymbal keeps the index for dir, or "".
func indexPath(dir string) string {
	if db := os.Getenv("CYMBAL_DB"); filepath.IsAbs(db) {
		return db
	} else if db != "" {
		return filepath.Join(dir, db)
	}
	base := os.Getenv("CYMBAL_CACHE_DIR")
	if base == "" {
		base, _ = os.UserCacheDir()
	}
	root, ok := repo.Root(dir)
	root, err := filepath.EvalSymlinks(root)
	if base == "" || !ok || err != nil {
		return ""
	}
	return filepath.Join(base, "cymbal", "repos", digest(root), "index.db")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
