package integrations

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A workspace turns drafts into files, and keeps the receipt in step.
type workspace struct {
	machine
	receipt state.Receipt
	dryRun  bool
	pending map[string]*draft // in a dry run, what earlier hosts would have written
	purge   bool              // delete the whole state folder once the receipt is empty
}

// withWorkspace runs work while no other install or uninstall does.
func withWorkspace[T any](m machine, dryRun bool, work func(*workspace) T) (result T, err error) {
	if !dryRun {
		// Locking the home folder itself leaves no file behind.
		lock := flock.New(m.home, flock.SetFlag(os.O_RDONLY))
		if m.windows {
			lock = flock.New(filepath.Join(os.TempDir(), "cymbal-hook.lock"))
		}
		defer lock.Close()
		// Where there are no locks, as on some NFS, commit still checks for a clash.
		if errors.Is(state.Lock(lock, 30*time.Second), state.ErrBusy) {
			return result, errors.New("another cymbal-hook install or uninstall is running; try again")
		}
	}
	w := &workspace{machine: m, dryRun: dryRun, pending: map[string]*draft{}}
	// Without a readable receipt, only what is recognisably ours is removed.
	if w.receipt, err = state.ReceiptFile.Read(); errors.Is(err, state.ErrNewer) {
		return result, err
	}
	result = work(w)
	if dryRun {
		return result, nil
	}
	return result, w.tidy()
}

// commit writes the drafts that differ from their files.
func (w *workspace) commit(d *drafts) (changes []Change, err error) {
	for _, f := range d.files {
		if err := w.commitFile(f); err != nil {
			return changes, fmt.Errorf("%s: %w", f.path, err)
		}
		if f.changed() {
			changes = append(changes, Change{f.path, f.before, f.after(), !f.existed, !f.exists})
		}
	}
	return changes, nil
}

func (w *workspace) commitFile(f *draft) error {
	if f.changed() && f.existed && f.mode&0o200 == 0 {
		return errors.New("it is read-only; make it writable, or wire it by hand")
	}
	if w.dryRun {
		w.pending[f.resolved] = f
		return nil
	}
	// Notes are saved before the file that needs them, and dropped after it.
	old := w.receipt.Files[f.resolved]
	if f.ours {
		w.noteFolders(f.resolved)
		if err := w.record(f.resolved, f.notes); err != nil {
			return fmt.Errorf("left as it was, because the receipt can't be saved: %w", err)
		}
	}
	if err := write(f); err != nil {
		return errors.Join(err, w.record(f.resolved, old))
	}
	if f.released {
		return w.record(f.resolved, nil)
	}
	return nil
}

func write(f *draft) error {
	if !f.changed() {
		return nil
	}
	if now, err := os.ReadFile(f.resolved); string(now) != f.before || (err == nil) != f.existed {
		return errors.New("another program changed it meanwhile; try again")
	}
	if !f.exists {
		return os.Remove(f.resolved)
	}
	if err := os.MkdirAll(filepath.Dir(f.resolved), 0o777); err != nil {
		return err
	}
	if f.makeExecutable {
		if err := os.Chmod(f.resolved, f.mode|0o100); err != nil {
			return err
		}
	}
	return atomicfile.Write(f.resolved, []byte(f.after()), f.mode, true)
}
