package cymbal

import (
	"context"
	"errors"
	"fmt"
	"io"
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

// maxRecopy is the size up to which copying an index again is quicker than refreshing ours.
const maxRecopy = 64 << 20

// rest is how long an index is left alone after two time-outs in a row.
const rest = time.Minute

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

// stamp tells one state of a file from another. Stamps are only compared for equality, so
// a clock that is set back does no harm.
func stamp(info os.FileInfo) string { return fmt.Sprint(info.ModTime().UnixNano(), info.Size()) }

// isFrom reports whether the last copying, finished or not, was of the index as it is now.
func (c indexCopy) isFrom(ix index) bool {
	source, _ := os.ReadFile(c.file("source"))
	return string(source) == stamp(ix.info)
}

// isGood reports whether there is a copy that is better refreshed by cymbal than replaced.
func (c indexCopy) isGood(ix index) bool {
	if _, err := os.Stat(c.db()); err != nil {
		return false
	}
	_, noPartial := os.Stat(c.partial())
	// While cymbal writes to the agent's index, its latest pages are in a log beside it.
	return noPartial != nil && c.isFrom(ix) || hasLog(ix.path) || ix.info.Size() > maxRecopy
}

func hasLog(db string) bool {
	log, err := os.Stat(db + "-wal")
	return err == nil && log.Size() > 0
}

// update copies the agent's index, unless our copy is good. If the time runs out, the next
// look-up goes on from there, or a large index on a slow disk would never be copied.
func (c indexCopy) update(ctx context.Context, ix index) error {
	if c.isGood(ix) {
		return nil
	}
	if !c.isFrom(ix) {
		if err := os.WriteFile(c.partial(), nil, 0o600); err != nil {
			return err
		}
		if err := os.WriteFile(c.file("source"), []byte(stamp(ix.info)), 0o600); err != nil {
			return err
		}
	}
	if err := copyRest(ctx, ix.path, c.partial()); err != nil {
		return err
	}
	if now, err := os.Stat(ix.path); err != nil || stamp(now) != stamp(ix.info) {
		// It changed meanwhile, so the new copy may be torn. An older one can still serve.
		if _, err := os.Stat(c.db()); err != nil {
			return errBusy
		}
		return nil
	}
	c.discard()
	return os.Rename(c.partial(), c.db())
}

// rehearsed returns the index that a temporary copy should be made of, so that it answers
// as the kept one would. That may have had a slow refresh which the agent's has not.
func rehearsed(ix index) index {
	kept, err := keptCopy(ix)
	if err != nil || !kept.isGood(ix) || hasLog(kept.db()) {
		return ix
	}
	if info, err := os.Stat(kept.db()); err == nil {
		ix.path, ix.info = kept.db(), info
	}
	return ix
}

// copyRest appends to a file what it lacks of another.
func copyRest(ctx context.Context, from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	done, err := out.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = in.Seek(done, io.SeekStart)
	}
	for err == nil {
		if err = ctx.Err(); err == nil {
			_, err = io.CopyN(out, in, 8<<20)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, out.Close())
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

// The file "slow" has a byte for each time-out in a row, and the time of the last.

func (c indexCopy) noteTimeout() {
	marks := "."
	if _, err := os.Stat(c.file("slow")); err == nil {
		marks = ".."
	}
	_ = os.WriteFile(c.file("slow"), []byte(marks), 0o600) // or else it is tried again
}

func (c indexCopy) noteAnswer() { _ = os.Remove(c.file("slow")) }

func (c indexCopy) isResting() bool {
	info, err := os.Stat(c.file("slow"))
	return err == nil && info.Size() > 1 && state.Within(info.ModTime(), rest)
}
