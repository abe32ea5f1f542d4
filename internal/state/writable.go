package state

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
	for dir = filepath.Join(dir, SessionsFolder); ; dir = filepath.Dir(dir) {
		info, err := os.Stat(dir)
		switch {
		case err == nil && !info.IsDir():
			return fmt.Errorf("%s is not a folder", dir)
		case err == nil:
			if err := mayWrite(dir); err != nil {
				return fmt.Errorf("%s: %w", dir, err)
			}
			return nil
		case errors.Is(err, fs.ErrPermission) || dir == filepath.Dir(dir):
			return err
		}
	}
}
