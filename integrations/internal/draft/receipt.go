package draft

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// recall gives a draft its memo from the receipt. If the user has since linked to the
// file, as from a dotfiles repository, it is no longer one that we may delete.
func (w *Workspace) recall(f *File) {
	memo, underRealName := w.Receipt.Files[f.found.Path]
	if !underRealName {
		memo = w.Receipt.Files[f.Path]
	}
	if f.found.Exists {
		maps.Copy(f.Memo, memo)
	}
	if !underRealName || atomicfile.HasOtherNames(f.found.Path) {
		delete(f.Memo, CreatedKey)
	}
}

// ForgetVanished empties the receipt if it has only files that won't come back, so that
// the state folder can go. It returns the files that are still installed. A file that is
// missing from a repository may be away on another branch, unless that is one of cleared.
func (w *Workspace) ForgetVanished(cleared ...string) (remaining []string) {
	for _, path := range slices.Sorted(maps.Keys(w.Receipt.Files)) {
		root, inRepo := repo.Root(filepath.Dir(path))
		isCleared := slices.ContainsFunc(cleared, func(dir string) bool { return disk.SameFile(dir, root) })
		if inRepo && !isCleared || MayHaveOurs(disk.Peek(path)) {
			remaining = append(remaining, path)
		}
	}
	if len(remaining) == 0 {
		clear(w.Receipt.Files)
	}
	return remaining
}

// record saves a file's memo in the receipt. A nil memo takes the file out.
func (w *Workspace) record(path string, memo map[string]string) error {
	old, had := w.Receipt.Files[path]
	isSaved := had == (memo != nil) && maps.Equal(old, memo)
	if isSaved && (memo == nil || w.Cymbal == w.Receipt.Cymbal) {
		return nil
	}
	if w.Receipt.Files == nil {
		w.Receipt.Files = map[string]map[string]string{}
	}
	w.Receipt.Cymbal, w.Receipt.Files[path] = w.Cymbal, memo
	if memo == nil {
		delete(w.Receipt.Files, path)
	}
	if len(w.Receipt.Files) == 0 {
		return nil // tidy deletes the receipt.
	}
	w.recordFolders(w.stateFolder)
	err := state.ReceiptFile.Write(w.Receipt, true)
	if err != nil && !had {
		delete(w.Receipt.Files, path)
	}
	return err
}

// recordFolders records those of a folder and its parents that are about to be made.
func (w *Workspace) recordFolders(dir string) {
	for ; dir != "" && !disk.Exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if !slices.Contains(w.Receipt.Folders, dir) {
			w.Receipt.Folders = append(w.Receipt.Folders, dir)
		}
	}
}

// tidy removes the folders that we made once they are empty, and the receipt once
// it has nothing to say.
func (w *Workspace) tidy() error {
	receipt, _ := state.ReceiptFile.Path() // The site has a home folder.
	if len(w.Receipt.Files) == 0 {
		err := os.Remove(receipt)
		if w.Purge {
			err = purge(w.stateFolder)
		}
		if err != nil && disk.Exists(receipt) {
			return err
		}
	}
	folders := slices.Sorted(slices.Values(w.Receipt.Folders))
	slices.Reverse(folders) // A folder can go only after those in it.
	folders = slices.DeleteFunc(folders, func(dir string) bool {
		for path, memo := range w.Receipt.Files {
			if disk.IsWithin(dir, path) || disk.IsWithin(dir, memo[FolderKey]) { // It is in use, if only on another branch.
				return false
			}
		}
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			_ = os.Remove(dir) // It fails unless the folder is empty.
		}
		return !disk.Exists(dir)
	})
	if len(w.Receipt.Files) == 0 || len(folders) == len(w.Receipt.Folders) {
		return nil
	}
	w.Receipt.Folders = folders
	return state.ReceiptFile.Write(w.Receipt, true)
}

// purge deletes the state folder, but for the rescued texts.
func purge(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if err == nil && entry.Name() != rescueFolder {
			err = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	_ = os.Remove(dir) // It stays if it has any.
	return err
}
