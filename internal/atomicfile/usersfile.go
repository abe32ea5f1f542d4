package atomicfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// A UsersFile is a file that must stay the same in everything but its bytes: its mode,
// owner, group, hard links and extended attributes, and whatever is mounted on it.
//
// It is replaced by a rename where a new file can be made its equal. Otherwise it is
// written in place, and a copy of the old bytes is kept until that is done.
type UsersFile struct {
	// Path must not be a symbolic link.
	Path string
	// Exists and Old are what the caller found there.
	Exists bool
	Old    string
	// SpareDir takes the copy if the file's own folder can't be written.
	SpareDir string
}

// ErrChanged is returned if the file is no longer as the caller found it.
var ErrChanged = errors.New("another program changed it meanwhile; try again")

const copySuffix = ".cymbal-hook-copy"

// Write gives the file new bytes. If it doesn't exist, it gets perm, less the umask.
func (f UsersFile) Write(data []byte, perm fs.FileMode) error {
	f.Tidy()
	if f.Exists {
		perm = 0o600 // Nobody else may read it until it has the old mode.
	}
	temp := beside(f.Path, tempSuffix)
	if err := create(temp, data, perm, true); err != nil {
		if f.Exists && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)) {
			return f.writeInPlace(data, f.spareName())
		}
		return err
	}
	defer os.Remove(temp)
	canReplace := !f.Exists || makeEqual(temp, f.Path)
	if !canReplace {
		return f.writeInPlace(data, f.Path)
	}
	// The slow steps are done, so this leaves another program the least time to slip in.
	if err := f.checkUnchanged(); err != nil {
		return err
	}
	err := os.Rename(temp, f.Path)
	if err != nil && f.Exists { // A rename can't replace a mount point.
		return f.writeInPlace(data, f.Path)
	}
	return err
}

// writeInPlace keeps the old bytes beside name while it writes.
func (f UsersFile) writeInPlace(data []byte, name string) error {
	file, err := os.OpenFile(f.Path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close() // Sync has reported any error by then.
	backup := beside(name, copySuffix)
	if err := errors.Join(MkdirAll(filepath.Dir(name), 0o700), create(backup, []byte(f.Old), 0o600, true)); err != nil {
		return err
	}
	if err := f.checkUnchanged(); err != nil {
		return errors.Join(err, os.Remove(backup))
	}
	err = overwrite(file, data)
	if err != nil {
		if undoErr := overwrite(file, []byte(f.Old)); undoErr != nil {
			return fmt.Errorf("%w; what it held before is in %s", err, backup)
		}
	}
	return errors.Join(err, os.Remove(backup))
}

func overwrite(file *os.File, data []byte) error {
	if _, err := file.WriteAt(data, 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(data))), file.Sync())
}

// Remove deletes the file.
func (f UsersFile) Remove() error {
	f.Tidy()
	if err := f.checkUnchanged(); err != nil {
		return err
	}
	return os.Remove(f.Path)
}

func (f UsersFile) checkUnchanged() error {
	if now, err := os.ReadFile(f.Path); string(now) != f.Old || (err == nil) != f.Exists {
		return ErrChanged
	}
	return nil
}

func (f UsersFile) spareName() string {
	return filepath.Join(f.SpareDir, fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.Path))))
}

// CheckWhole returns an error if a killed run may have left the file half written: its
// copy is still there, and the file no longer has those bytes.
func (f UsersFile) CheckWhole() error {
	for _, name := range []string{f.Path, f.spareName()} {
		backup := beside(name, copySuffix)
		// A copy that was itself cut short is the start of the untouched file.
		if old, _, _ := disk.Read(backup, disk.Large); !strings.HasPrefix(f.Old, old) {
			return fmt.Errorf("an earlier run was stopped while it wrote this file, and what it held before is in %s; put back what is missing, and delete that copy", backup)
		}
	}
	return nil
}

// Tidy removes what a killed run left beside the file, unless the file may need it.
func (f UsersFile) Tidy() {
	if f.CheckWhole() != nil {
		return
	}
	for _, name := range []string{f.Path, f.spareName()} {
		_ = os.Remove(beside(name, copySuffix))
		_ = os.Remove(beside(name, tempSuffix))
	}
}
