package integrations

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// notesOn returns the receipt's notes on a file. If the user has since linked to the
// file, as from a dotfiles repository, it is no longer one that we may delete.
func (w *workspace) notesOn(path, resolved string) map[string]string {
	notes, underRealName := w.receipt.Files[resolved]
	if !underRealName {
		notes = w.receipt.Files[path]
	}
	if notes = maps.Clone(notes); !underRealName || atomicfile.HasOtherNames(resolved) {
		delete(notes, createdNote)
	}
	return notes
}

// forgetVanished empties the receipt if it has only files that won't come back, so that
// the state folder can go. It returns the files that are still installed. With
// wholeProject set, everything in this project has just been uninstalled.
func (w *workspace) forgetVanished(wholeProject bool) (remaining []string) {
	for _, path := range slices.Sorted(maps.Keys(w.receipt.Files)) {
		// A file that is missing from a repository may only be away on another branch.
		root, inRepo := repo.Root(filepath.Dir(path))
		mayReturn := inRepo && !sameFile(root, w.home) && (!wholeProject || !sameFile(root, w.root))
		if mayReturn || mayHaveOurs(edit.Peek(path)) {
			remaining = append(remaining, path)
		}
	}
	if len(remaining) == 0 {
		clear(w.receipt.Files)
	}
	return remaining
}

// record saves a file's notes in the receipt. Nil notes take the file out.
func (w *workspace) record(path string, notes map[string]string) error {
	old, had := w.receipt.Files[path]
	cymbal := w.trustedCymbal()
	notesAreSaved := had == (notes != nil) && maps.Equal(old, notes)
	if notesAreSaved && (notes == nil || cymbal == w.receipt.Cymbal) {
		return nil
	}
	if w.receipt.Cymbal = cymbal; w.receipt.Files == nil {
		w.receipt.Files = map[string]map[string]string{}
	}
	if w.receipt.Files[path] = notes; notes == nil {
		delete(w.receipt.Files, path)
	}
	if len(w.receipt.Files) == 0 {
		return nil // tidy deletes the receipt.
	}
	if receipt, err := state.ReceiptFile.Path(); err == nil {
		w.noteFolders(filepath.Dir(receipt))
	}
	err := state.ReceiptFile.Write(w.receipt, true)
	if err != nil && !had {
		delete(w.receipt.Files, path)
	}
	return err
}

// noteFolders notes those of a folder and its parents that are about to be made.
func (w *workspace) noteFolders(dir string) {
	for ; dir != "" && !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if !slices.Contains(w.receipt.Folders, dir) {
			w.receipt.Folders = append(w.receipt.Folders, dir)
		}
	}
}

// tidy removes the folders that we made once they are empty, and the receipt once
// it has nothing to say.
func (w *workspace) tidy() error {
	receipt, err := state.ReceiptFile.Path()
	if err != nil {
		return err
	}
	if len(w.receipt.Files) == 0 {
		if err = os.Remove(receipt); w.purge {
			err = purgeState(filepath.Dir(receipt))
		}
		if err != nil && exists(receipt) {
			return err
		}
	}
	folders := slices.Sorted(slices.Values(w.receipt.Folders))
	slices.Reverse(folders) // A folder can go only after those in it.
	folders = slices.DeleteFunc(folders, func(dir string) bool {
		for path, notes := range w.receipt.Files {
			if isWithin(dir, path) || isWithin(dir, notes[folderNote]) { // It is still in use, if only on another branch.
				return false
			}
		}
		info, err := os.Lstat(dir)
		return errors.Is(err, fs.ErrNotExist) || err == nil && (!info.IsDir() || os.Remove(dir) == nil)
	})
	if len(w.receipt.Files) == 0 || len(folders) == len(w.receipt.Folders) {
		return nil
	}
	w.receipt.Folders = folders
	return state.ReceiptFile.Write(w.receipt, true)
}
