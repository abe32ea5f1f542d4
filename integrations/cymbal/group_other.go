//go:build !unix

package cymbal

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
)

// isolate does nothing without process groups, so kill reaches cymbal alone.
func isolate(*exec.Cmd) {}

func kill(cmd *exec.Cmd) { _ = cmd.Process.Kill() }

// letFinish leaves cymbal running. A closed pipe doesn't kill it here, and nothing bounds its time.
func letFinish(_ *exec.Cmd, _ string, _, _ *os.File) bool { return true }

// tryLock returns the open lock file, or errBusy. Windows refuses to delete a file while
// any process that has inherited it has it open, and that is the lock.
func tryLock(path string) (*os.File, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errBusy
	}
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		err = errBusy
	}
	return f, err
}
