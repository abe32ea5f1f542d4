//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// Adopt gives a file or folder that root has just made to the user whose folder it is
// in, who otherwise couldn't change it. For anyone but root it does nothing.
func Adopt(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	parent := filepath.Dir(path)
	owner := statOf(parent)
	// Under sudo, a folder of root's may lie inside the user's home.
	if sudoer, err := strconv.Atoi(os.Getenv("SUDO_UID")); err == nil && owner.Uid == 0 {
		for dir := parent; owner.Uid == 0 && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if above := statOf(dir); int(above.Uid) == sudoer {
				owner = above
			}
		}
	}
	if owner.Uid == 0 || statOf(path).Uid == owner.Uid {
		return nil
	}
	err := os.Lchown(path, int(owner.Uid), int(owner.Gid))
	if errors.Is(err, syscall.EINVAL) { // The owner is outside this container, whose root is only a name.
		return nil
	}
	return err
}

// statOf returns zeros for a file that can't be examined.
func statOf(path string) (stat syscall.Stat_t) {
	_ = syscall.Stat(path, &stat)
	return stat
}

// HasOtherNames reports whether a file has hard links.
func HasOtherNames(path string) bool { return statOf(path).Nlink > 1 }

// makeEqual gives temp all that old has besides its bytes, and reports whether it could.
func makeEqual(temp, old string) bool {
	info, err := os.Stat(old)
	if err != nil || HasOtherNames(old) {
		return false
	}
	stat := statOf(old)
	return os.Lchown(temp, int(stat.Uid), int(stat.Gid)) == nil && os.Chmod(temp, info.Mode()) == nil && sameAttributes(temp, old)
}
