//go:build unix

package cymbal

import (
	"os/exec"
	"syscall"
)

// isolate gives cmd a process group of its own, and returns a way to kill it.
func isolate(cmd *exec.Cmd) (killGroup func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() {
		if cmd.Process != nil {
			_ = cmd.Cancel()
		}
	}
}
