package integrations

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// notesOn returns the receipt's notes on a file. If the user has since moved the file
// behind a link, as into a dotfiles repository, it is no longer one that we may delete.
func (w *workspace) notesOn(path, resolved string) map[string]string {
	notes, ok := w.receipt.Files[resolved]
	if !ok {
		notes = maps.Clone(w.receipt.Files[path])
		delete(notes, createdNote)
	}
	return notes
}

// forgetMissing drops the files that are gone, and returns the rest.
func (w *workspace) forgetMissing() (remaining []string) {
	for _, path := range slices.Sorted(maps.Keys(w.receipt.Files)) {
		if resolved, err := filepath.EvalSymlinks(path); errors.Is(err, fs.ErrNotExist) || err == nil && resolved != path {
			_ = w.record(path, nil) // or else next time
		} else {
			remaining = append(remaining, path)
		}
	}
	return remaining
}

// record saves a file's notes in the receipt. Nil notes take the file out.
func (w *workspace) record(path string, notes map[string]string) error {
	old, had := w.receipt.Files[path]
	cymbal := w.receipt.FindCymbal()
	if had == (notes != nil) && maps.Equal(old, notes) && (notes == nil || cymbal == w.receipt.Cymbal) {
		return nil
	}
	if w.receipt.Cymbal = cymbal; w.receipt.Files == nil {
		w.receipt.Files = map[string]map[string]string{}
	}
	if w.receipt.Files[path] = notes; notes == nil {
		delete(w.receipt.Files, path)
	}
	if len(w.receipt.Files) == 0 {
		return nil // tidy deletes it
	}
	if receipt, err := state.ReceiptFile.Path(); err == nil {
		w.noteFolders(receipt)
	}
	err := state.ReceiptFile.Write(w.receipt, true)
	if err != nil && !had {
		delete(w.receipt.Files, path)
	}
	return err
}

// noteFolders notes the folders that writing a file will make.
func (w *workspace) noteFolders(path string) {
	for dir := filepath.Dir(path); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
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
			err = os.RemoveAll(filepath.Dir(receipt))
		}
		if err != nil && exists(receipt) {
			return err
		}
	}
	folders := slices.Sorted(slices.Values(w.receipt.Folders))
	slices.Reverse(folders) // children first
	folders = slices.DeleteFunc(folders, func(dir string) bool {
		info, err := os.Lstat(dir)
		return errors.Is(err, fs.ErrNotExist) || err == nil && (!info.IsDir() || os.Remove(dir) == nil)
	})
	if len(w.receipt.Files) == 0 || len(folders) == len(w.receipt.Folders) {
		return nil
	}
	w.receipt.Folders = folders
	return state.ReceiptFile.Write(w.receipt, true)
}
