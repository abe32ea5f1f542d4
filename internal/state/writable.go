package state

import (
	"fmt"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// SessionsFolder is where, in the state folder, each session has its file.
const SessionsFolder = "sessions"

// CheckWritable returns why a session can't be saved, if that can be told without writing.
func CheckWritable() error {
	dir, err := Folder()
	if err != nil {
		return err
	}
	// What counts is the nearest folder that exists, since the rest would be made in it.
	dir = filepath.Join(dir, SessionsFolder)
	for !disk.Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	if disk.IsFile(dir) {
		return fmt.Errorf("%s is not a folder", dir)
	}
	if err := mayWrite(dir); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return nil
}
