package integrations

import (
	"os"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A user may have edited a plugin or a block of ours. Uninstall has to take it out, and
// can't tell their words from ours, so it keeps a copy. The copy isn't put beside the
// file, because hosts load whatever is in their folders.

// rescueFolder is in the state folder, and outlives the rest of it.
const rescueFolder = "edited"

// rescue saves a text that is about to be removed from f, and says where.
func (d *drafts) rescue(f *draft, text string) {
	dir, _ := state.Folder() // newMachine has made sure of a home folder.
	path := filepath.Join(dir, rescueFolder, digest(text)+"-"+filepath.Base(f.path))
	d.note("%s had your edits, so a copy of what was removed is in %s", f.path, path)
	if edit.Peek(path) == text {
		return
	}
	saved := &draft{path: path, resolved: path, mode: 0o600, private: true}
	_ = saved.read() // If something is in the way, the write says so.
	saved.text, saved.exists = text, true
	// Drafts are written in order, so the text isn't removed unless its copy is safe.
	d.files = append([]*draft{saved}, d.files...)
}

// purgeState deletes the state folder, but for the rescued texts.
func purgeState(dir string) error {
	if !exists(filepath.Join(dir, rescueFolder)) {
		return os.RemoveAll(dir)
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if err == nil && entry.Name() != rescueFolder {
			err = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	return err
}
