//go:build !unix

package cymbal

import "os/exec"

// isolate does nothing without process groups: a time-out kills cymbal alone.
func isolate(*exec.Cmd) (killGroup func()) { return func() {} }
