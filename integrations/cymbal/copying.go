package cymbal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
)

// This file decides when the agent's index is copied, and copies it.

// maxRecopy is the size up to which copying an index again is quicker than refreshing ours.
const maxRecopy = 64 << 20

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

// sourceOfTemporary returns what a temporary copy should be made of, so that it answers as
// the hook does. The hook's copy may have had a slow refresh that the agent's index has not.
func sourceOfTemporary(ix index) index {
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
