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

// The watcher joins cymbal's group. It reads cymbal's stdout (3) and stderr (0), since a
// write to a pipe without a reader would kill cymbal once we have gone. It kills the group,
// and so itself, when stderr ends, when the time ($1) is up, or when the copy ($2) has been
// deleted, as by uninstall.
const watcher = `cat <&3 &
(left=$1; while [ "$left" -gt 0 ] && [ -e "$2" ]; do sleep 1; left=$((left - 1)); done; kill -KILL 0) &
cat; kill -KILL 0`

// letFinish leaves cymbal running on the copy db, for a bounded time, and reports whether it could.
func letFinish(cmd *exec.Cmd, db string, stdout, stderr *os.File) bool {
	watch := exec.Command("/bin/sh", "-c", watcher, "cymbal-hook-watcher", strconv.Itoa(maxRefresh), db)
	watch.Stdin, watch.ExtraFiles, watch.Dir = stderr, []*os.File{stdout}, "/"
	watch.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	watch.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: cmd.Process.Pid}
	for _, pipe := range []*os.File{stdout, stderr} {
		if syscall.SetNonblock(int(pipe.Fd()), false) != nil {
			return false
		}
	}
	if watch.Start() != nil {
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
