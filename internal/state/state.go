// Package state keeps cymbal-hook's small files in the user's state folder. They are
// JSON with a format version, and private to the user.
package state

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

const version = 1

// The errors that callers tell apart.
var (
	ErrBusy    = errors.New("another process holds the file")
	ErrCorrupt = errors.New("it is corrupt")
	ErrNewer   = errors.New("it was written by a newer cymbal-hook; upgrade this one")
)

// Folder returns the state folder, which may not exist.
func Folder() (string, error) {
	base := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(base) && runtime.GOOS == "windows" {
		base = os.Getenv("LOCALAPPDATA")
	}
	if !filepath.IsAbs(base) {
		home, err := os.UserHomeDir()
		if err != nil || !filepath.IsAbs(home) {
			return "", errors.New("there is no home folder to keep state in; set HOME")
		}
		base = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(base, "cymbal-hook"), nil
}

// RemoveIndexCopies deletes the copies of cymbal's indexes that an earlier release kept.
func RemoveIndexCopies() {
	if dir, err := Folder(); err == nil {
		_ = os.RemoveAll(filepath.Join(dir, "indexes")) // what is left goes at the next call
	}
}

// A File is the name, within the state folder, of a file that holds a T.
type File[T any] string

type envelope[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

// Path returns where the file is.
func (f File[T]) Path() (string, error) {
	dir, err := Folder()
	return filepath.Join(dir, string(f)), err
}

// Read returns what the file holds, or with an error the zero value.
func (f File[T]) Read() (zero T, err error) {
	path, err := f.Path()
	if err != nil {
		return zero, err
	}
	text, _, err := disk.Read(path, f.limit()) // What it refuses can't be ours, and counts as corrupt.
	if _, isSystems := errors.AsType[*fs.PathError](err); isSystems {
		return zero, err
	}
	var e envelope[T]
	err = json.Unmarshal([]byte(text), &e)
	switch {
	case e.Version > version:
		return zero, fmt.Errorf("%s: %w", path, ErrNewer)
	case err != nil:
		return zero, fmt.Errorf("%s: %w", path, ErrCorrupt)
	}
	return e.Data, nil
}

func (f File[T]) limit() int64 {
	if strings.HasPrefix(string(f), SessionsFolder) { // Every call of a hook reads one.
		return disk.Small
	}
	return disk.Large
}

// Write replaces the file. The caller must keep other writers out.
func (f File[T]) Write(data T, durable bool) error {
	path, err := f.prepare()
	if err != nil {
		return err
	}
	text, err := json.Marshal(envelope[T]{version, data})
	if err != nil {
		return err
	}
	if int64(len(text)) >= f.limit() { // It could never be read again.
		return fmt.Errorf("%s would be over its limit of %d KiB", path, f.limit()>>10)
	}
	return atomicfile.Write(path, append(text, '\n'), 0o600, durable)
}

func (f File[T]) prepare() (string, error) {
	path, err := f.Path()
	if err != nil {
		return "", err
	}
	return path, atomicfile.MkdirAll(filepath.Dir(path), 0o700)
}

// Update changes the file under a lock, or returns ErrBusy if that isn't free within wait.
// A file that is missing or corrupt starts afresh, and one from a newer release is left alone.
func (f File[T]) Update(wait time.Duration, change func(*T)) error {
	path, err := f.prepare()
	if err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	defer lock.Close()
	if err := Lock(lock, wait); err != nil {
		return err
	}
	_ = atomicfile.Adopt(lock.Path()) // Under sudo, the user must still be able to open it.
	data, err := f.Read()
	if errors.Is(err, ErrNewer) {
		return err
	}
	change(&data)
	return f.Write(data, false)
}

// Lock takes a lock, or returns ErrBusy after wait.
func Lock(lock *flock.Flock, wait time.Duration) error {
	if ok, err := lock.TryLock(); ok || err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), wait)
	defer cancel()
	if ok, _ := lock.TryLockContext(ctx, time.Millisecond); !ok {
		return ErrBusy
	}
	return nil
}
