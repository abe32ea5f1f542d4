package cymbal

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

const defaultTimeout = 250 * time.Millisecond

// These say why a repository's names can't be looked up.
var (
	ErrNoIndex = errors.New("there is no index yet")
	ErrSlow    = errors.New("the index is too slow to ask")
)

// An index is the agent's own, which is only ever read.
type index struct {
	path string
	info os.FileInfo
	// These have their links resolved, as the paths in cymbal's answers do.
	dir  string // where it was looked for
	root string // of its repository; "" outside one
}

// findIndex returns the index that cymbal would use in dir.
func findIndex(dir string) (ix index, err error) {
	if abs, err := filepath.Abs(dir); err == nil {
		ix.dir, _ = filepath.EvalSymlinks(abs)
	}
	if root, ok := repo.Root(dir); ok {
		ix.root, _ = filepath.EvalSymlinks(root)
	}
	base := os.Getenv("CYMBAL_CACHE_DIR")
	if base == "" {
		base, _ = os.UserCacheDir()
	}
	switch db := os.Getenv("CYMBAL_DB"); {
	case filepath.IsAbs(db):
		ix.path = db
	case db != "":
		ix.path = filepath.Join(dir, db)
	case base != "" && ix.root != "":
		ix.path = filepath.Join(base, "cymbal", "repos", digest(ix.root), "index.db")
	}
	if ix.info, err = os.Stat(ix.path); err != nil || !ix.info.Mode().IsRegular() || ix.info.Size() == 0 {
		return ix, ErrNoIndex
	}
	if ix.info.Size() > maxIndexSize {
		return ix, fmt.Errorf("%w: it has over %d MiB", ErrSlow, maxIndexSize>>20)
	}
	return ix, nil
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Status returns [ErrNoIndex] or [ErrSlow] if a look-up in dir would fail at once. It starts
// no process, and writes nothing.
func (c Client) Status(dir string) error {
	_, err := usableIndex(dir)
	return err
}

func usableIndex(dir string) (index, error) {
	ix, err := findIndex(dir)
	if kept, _ := keptCopy(ix); err == nil && kept.isResting() {
		err = fmt.Errorf("%w: it timed out twice a moment ago", ErrSlow)
	}
	return ix, err
}

// Lookup implements [nudge.Index].
//
// When the time is up it stops waiting, but lets cymbal finish its refresh, so that the
// next look-up is quick. Only one cymbal runs for each index, for ten minutes at most. After
// two time-outs in a row the index is left alone for a minute.
func (c Client) Lookup(ctx context.Context, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	ix, err := usableIndex(dir)
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, defaultTimeout))
	defer cancel()
	if c.NoState {
		ix = sourceOfTemporary(ix)
	}
	own, err := claimCopy(limited, ix, c.NoState)
	if err != nil {
		return nil, err
	}
	defer own.release()

	var places []nudge.Place
	if err = own.update(limited, ix); err == nil {
		places, err = c.query(limited, ix, own, dir, verb, names)
	}
	switch timedOut := errors.Is(err, context.DeadlineExceeded); {
	case ctx.Err() != nil: // the caller gave up, which says nothing of the index
	case timedOut:
		own.noteTimeout()
	case err != nil:
		// The copy may be what is broken, or what has filled the disk.
		own.discard()
		_ = os.Remove(own.partial())
	default:
		own.noteAnswer()
	}
	return places, err
}

// query puts one question to a copy of the index.
func (c Client) query(ctx context.Context, ix index, own indexCopy, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	args := []string{string(verb), "--json"}
	switch verb {
	case nudge.VerbShow:
		args = []string{"search", "--json", "--exact"}
	case nudge.VerbRefs:
		args = append(args, "--context", "0")
	}
	args = append(append(args, "--limit", strconv.Itoa(nudge.MaxPlaces), "--db", own.db()), names...)
	stdout, stderr, err := c.run(ctx, process{dir: dir, args: args, lock: own.lock, db: own.db()})

	// Cymbal has no exit status of its own for a name that it doesn't know. Search has
	// always failed on one, and refs and impls do from v0.17, after printing the others' answers.
	_, failed := errors.AsType[*exec.ExitError](err)
	unknownName := failed && (bytes.Contains(stderr, []byte("Error: no results found")) || bytes.Contains(stderr, []byte("Error: symbol not found")))
	switch silent := len(bytes.TrimSpace(stdout)) == 0; {
	case err != nil && !unknownName:
		return nil, fmt.Errorf("cymbal %s: %w", args[0], err)
	case silent && (unknownName || args[0] != "search"):
		return nil, nil
	}
	return parsePlaces(stdout, verb, ix)
}
