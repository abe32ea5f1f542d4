package integrations

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A workspace turns drafts into files, and keeps the receipt in step.
type workspace struct {
	machine
	receipt state.Receipt
	dryRun  bool
	pending []*draft // in a dry run, what earlier hosts would have written
	purge   bool     // delete the whole state folder once the receipt is empty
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
	w := &workspace{machine: m, dryRun: dryRun}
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

// pendingDraft returns what a dry run would last have left in a file, or nil.
func (w *workspace) pendingDraft(resolved string) *draft {
	for _, f := range slices.Backward(w.pending) {
		if f.is(resolved) {
			return f
		}
	}
	return nil
}

// commit writes the drafts that differ from their files.
func (w *workspace) commit(d *drafts) (changes []Change, err error) {
	for _, f := range d.files {
		if err := f.checkWritable(); err != nil {
			return nil, f.refuse(err)
		}
	}
	for _, f := range d.files {
		if err := w.commitFile(f); err != nil {
			return changes, f.refuse(err)
		}
		if f.changed() {
			changes = append(changes, Change{f.path, f.before, f.after(), !f.existed, !f.exists})
		}
	}
	return changes, nil
}

// checkWritable returns the reason that a draft can't be written, if one can be foreseen.
func (f *draft) checkWritable() error {
	switch {
	case !f.changed():
	case f.existed && f.mode&0o200 == 0:
		return errors.New("it is read-only; make it writable, or wire it by hand")
	case len(f.after()) > edit.MaxFileSize:
		return errors.New("it would be over the limit of 8 MiB; make it smaller")
	}
	return nil
}

func (w *workspace) commitFile(f *draft) error {
	if w.dryRun {
		w.pending = append(w.pending, f)
		return nil
	}
	// Notes are saved before the file that needs them, and dropped after it.
	old := w.receipt.Files[f.resolved]
	if f.ours {
		w.noteFolders(filepath.Dir(f.resolved))
		w.noteFolders(f.notes[folderNote])
		if err := w.record(f.resolved, f.notes); err != nil {
			return fmt.Errorf("left as it was, because the receipt can't be saved: %w", err)
		}
	}
	if err := f.write(); err != nil {
		return errors.Join(err, w.record(f.resolved, old))
	}
	if f.released {
		return errors.Join(w.record(f.resolved, nil), w.record(f.path, nil))
	}
	if f.ours && f.path != f.resolved { // If it has moved behind a link, its notes just have too.
		return w.record(f.path, nil)
	}
	return nil
}

// onDisk returns the file as the draft found it.
func (f *draft) onDisk() atomicfile.UsersFile {
	receipt, _ := state.ReceiptFile.Path() // newMachine has made sure of a home folder.
	return atomicfile.UsersFile{Path: f.resolved, Exists: f.existed, Old: []byte(f.before), SpareDir: filepath.Dir(receipt)}
}

func (f *draft) write() error {
	if dir := f.notes[folderNote]; f.ours && dir != "" {
		if err := atomicfile.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	file := f.onDisk()
	switch {
	case !f.changed():
		file.Tidy()
		return nil
	case !f.exists:
		return file.Remove()
	}
	folderMode := fs.FileMode(0o777)
	if f.private {
		folderMode = 0o700
	}
	if err := atomicfile.MkdirAll(filepath.Dir(f.resolved), folderMode); err != nil {
		return err
	}
	if f.makeExecutable {
		if err := os.Chmod(f.resolved, f.mode|0o100); err != nil {
			return err
		}
	}
	return file.Write([]byte(f.after()), f.mode)
}
