// Package atomicfile replaces a file so that it is always whole, whether the
// process is killed or the disk is full.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path, which must not be a link. An existing file keeps
// its mode and owner, and a new one gets perm, less the umask. With durable set, the
// file is whole after a power cut too.
//
// Writers of one path must hold a lock. They share the temporary file's name, so
// that one left by a killed process is cleared by the next.
func Write(path string, data []byte, perm fs.FileMode, durable bool) error {
	temp := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".cymbal-hook-tmp")
	_ = os.Remove(temp)
	old, statErr := os.Stat(path)
	if statErr == nil {
		perm = 0o600 // until it has the old mode
	}
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err == nil && statErr == nil {
		keepOwner(f, old)
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil && durable {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}
