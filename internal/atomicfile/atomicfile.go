// Package atomicfile writes files so that nothing is lost, whether the process is killed
// or the disk is full. [Write] is for our own files, and a [UsersFile] for other people's.
//
// Writers of one path must hold a lock. They share the temporary file's name, so that
// one left by a killed process is cleared by the next.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path, which must not be a link, with a new one of mode
// perm. With durable set, the file is whole after a power cut too.
func Write(path string, data []byte, perm fs.FileMode, durable bool) error {
	temp := beside(path, tempSuffix)
	_ = os.Remove(temp)
	err := create(temp, data, perm, durable)
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

const tempSuffix = ".cymbal-hook-tmp"

// beside returns the name of a hidden companion of a file.
func beside(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// create writes a file that must not exist, and leaves none if it fails.
func create(path string, data []byte, perm fs.FileMode, durable bool) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	err = Adopt(path)
	if err == nil {
		_, err = f.Write(data)
	}
	if err == nil && durable {
		err = f.Sync()
	}
	err = errors.Join(err, f.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

// MkdirAll is [os.MkdirAll] that calls [Adopt] on each folder that it makes.
func MkdirAll(dir string, perm fs.FileMode) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return os.MkdirAll(dir, perm) // It knows what to say of anything that is in the way.
	}
	if err := MkdirAll(parent, perm); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, perm); err != nil {
		return err
	}
	err := Adopt(dir)
	if err != nil {
		_ = os.Remove(dir)
	}
	return err
}
