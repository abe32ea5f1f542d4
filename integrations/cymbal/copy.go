package cymbal

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// An indexCopy is a folder with our copy of one index. Beside it are its lock, the stamp of
// the index that it was made from, and its record of time-outs.
type indexCopy struct {
	dir  string
	lock *os.File // held while it is in use; nil for a temporary copy
}

// These bound the disk that copies take.
const (
	maxIndexSize = 256 << 20
	maxTotalSize = 512 << 20
	maxCopies    = 8
)

var errBusy = errors.New("the index is being refreshed")

func (c indexCopy) file(name string) string { return filepath.Join(c.dir, name) }
func (c indexCopy) db() string              { return c.file("index.db") }
func (c indexCopy) partial() string         { return c.file("index.new") }

// keptCopy returns the place of an index's copy in the state folder.
func keptCopy(ix index) (indexCopy, error) {
	folder, err := state.Folder()
	return indexCopy{dir: filepath.Join(folder, "indexes", digest(ix.path))}, err
}

// claimCopy returns a copy that nobody else is using, though it may be empty or out of date.
func claimCopy(ctx context.Context, ix index, temporary bool) (c indexCopy, err error) {
	if temporary {
		c.dir, err = os.MkdirTemp("", "cymbal-hook")
		return c, err
	}
	if c, err = keptCopy(ix); err != nil {
		return c, err
	}
	if err := state.MakeFolder(c.dir); err != nil {
		return c, err
	}
	for {
		if c.lock, err = tryLock(c.file("lock")); !errors.Is(err, errBusy) {
			break
		}
		select {
		case <-ctx.Done():
			return c, err
		case <-time.After(2 * time.Millisecond):
		}
	}
	if err == nil {
		c.makeRoom(ix.info.Size())
	}
	return c, err
}

func (c indexCopy) release() {
	if c.lock == nil {
		_ = os.RemoveAll(c.dir)
		return
	}
	for _, name := range []string{"lock", "index.db", "index.new", "source", "slow"} { // under sudo, they must stay the user's
		_ = atomicfile.Adopt(c.file(name))
	}
	c.lock.Close()
}

// discard deletes the database, with the files that SQLite keeps beside it.
func (c indexCopy) discard() {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_ = os.Remove(c.db() + suffix)
	}
}

// makeRoom deletes the copies that were used longest ago, until the rest and this one are
// within the bounds. A copy that is in use stays.
func (c indexCopy) makeRoom(size int64) {
	type other struct {
		indexCopy
		used time.Time
	}
	var others []other
	entries, _ := os.ReadDir(filepath.Dir(c.dir))
	for _, entry := range entries {
		// A folder's time is that of its last query, for which SQLite made and deleted its log.
		if info, err := entry.Info(); err == nil && entry.Name() != filepath.Base(c.dir) {
			others = append(others, other{indexCopy{dir: filepath.Join(filepath.Dir(c.dir), entry.Name())}, info.ModTime()})
		}
	}
	slices.SortFunc(others, func(a, b other) int { return b.used.Compare(a.used) })
	for i, o := range others {
		for _, path := range []string{o.db(), o.partial()} {
			if info, err := os.Stat(path); err == nil {
				size += info.Size()
			}
		}
		if i+1 < maxCopies && size <= maxTotalSize {
			continue
		}
		if lock, err := tryLock(o.file("lock")); err == nil {
			o.discard()
			lock.Close()
			_ = os.RemoveAll(o.dir)
		}
	}
}
