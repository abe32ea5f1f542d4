//go:build unix

package cymbal

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// isolate gives cmd a process group of its own, so that all of it can be killed.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func kill(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

// maxRefresh is how many seconds cymbal may take once nobody waits for it. Tests shorten it.
var maxRefresh = 600

// The watcher joins cymbal's group. It reads cymbal's stderr, where a line of progress
// would otherwise kill cymbal once we have gone. When that ends, or the time is up, it
// kills the group and so itself.
const watcher = `(sleep "$1"; kill -KILL 0) & cat; kill -KILL 0`

// letFinish leaves cymbal running, for a bounded time, and reports whether it could.
func letFinish(cmd *exec.Cmd, stderr *os.File) bool {
	watch := exec.Command("/bin/sh", "-c", watcher, "cymbal-hook-watcher", strconv.Itoa(maxRefresh))
	watch.Stdin, watch.Dir = stderr, "/"
	watch.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	watch.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: cmd.Process.Pid}
	if syscall.SetNonblock(int(stderr.Fd()), false) != nil || watch.Start() != nil {
		return false
	}
	go func() { _ = watch.Wait() }() // it always ends by being killed
	return true
}

// tryLock returns the open lock file, or errBusy. The lock lasts until every process that
// has inherited the file has closed it.
func tryLock(path string) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		return f, nil
	}
	f.Close()
	if errors.Is(err, syscall.EWOULDBLOCK) {
		err = errBusy
	}
	return nil, err
}
