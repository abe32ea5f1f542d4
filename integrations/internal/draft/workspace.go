package draft

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A Workspace is one run of install, uninstall or doctor.
type Workspace struct {
	Receipt state.Receipt
	Cymbal  string // the path to record in the receipt
	Purge   bool   // Close deletes the whole state folder if the receipt is empty

	dryRun      bool
	stateFolder string
	planned     []*File // in a dry run, what would have been written, the latest first
	lock        *flock.Flock
}

// Open reads the receipt. Unless it is a dry run, other runs then wait until Close.
func Open(s hostconfig.Site, dryRun bool) (*Workspace, error) {
	// Locking the home folder itself leaves no file behind.
	w := &Workspace{dryRun: dryRun, lock: flock.New(s.Home, flock.SetFlag(os.O_RDONLY))}
	w.stateFolder, _ = state.Folder() // The site has a home folder.
	if s.Windows {
		w.lock = flock.New(filepath.Join(os.TempDir(), "cymbal-hook.lock"))
	}
	if !dryRun {
		err := state.Lock(w.lock, 30*time.Second)
		// Where there are no locks, as on some NFS, a write still checks for a clash.
		if errors.Is(err, state.ErrBusy) {
			return nil, errors.New("another cymbal-hook install or uninstall is running; try again")
		}
	}
	// Without a readable receipt, only what is recognisably ours is removed.
	receipt, err := state.ReceiptFile.Read()
	if errors.Is(err, state.ErrNewer) {
		return nil, errors.Join(err, w.lock.Close())
	}
	w.Receipt = receipt
	return w, nil
}

// Close removes the folders and the receipt that are no longer needed.
func (w *Workspace) Close() error {
	if w.dryRun {
		return nil
	}
	defer w.lock.Close()
	return w.tidy()
}

// commit writes one file. Its memo is saved before the file that needs it, and dropped after.
func (w *Workspace) commit(f *File) error {
	if w.dryRun {
		w.planned = slices.Insert(w.planned, 0, f)
		return nil
	}
	old := w.Receipt.Files[f.found.Path]
	if f.ours {
		w.recordFolders(filepath.Dir(f.found.Path))
		w.recordFolders(f.Memo[FolderKey])
		if err := w.record(f.found.Path, f.Memo); err != nil {
			return fmt.Errorf("left as it was, because the receipt can't be saved: %w", err)
		}
	}
	if err := f.write(); err != nil {
		return errors.Join(err, w.record(f.found.Path, old))
	}
	if f.disowned {
		return errors.Join(w.record(f.found.Path, nil), w.record(f.Path, nil))
	}
	if f.ours && f.Path != f.found.Path { // It has moved behind a link, and so has its memo.
		return w.record(f.Path, nil)
	}
	return nil
}
