// Package stdio deals with standard streams that may be anything: a terminal, a
// pipe that is never closed, or a file.
package stdio

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// IsTerminal reports whether f is a terminal, or another device such as /dev/null.
func IsTerminal(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// ErrStalled is the error for input that neither goes on nor ends.
var ErrStalled = errors.New("gave up waiting for input")

// Impatient returns a reader that fails when r has been quiet for idle, or after
// three times that in all. It is of no use after an error.
func Impatient(r io.Reader, idle time.Duration) io.Reader {
	return &impatient{r: r, idle: idle, deadline: time.Now().Add(3 * idle)}
}

type impatient struct {
	r        io.Reader
	idle     time.Duration
	deadline time.Time
	buffer   []byte // our own, because an abandoned read may still write to it
	stalled  bool
}

func (in *impatient) Read(p []byte) (int, error) {
	if in.stalled {
		return 0, ErrStalled
	}
	size := min(len(p), 64<<10)
	if len(in.buffer) < size {
		in.buffer = make([]byte, size)
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = in.r.Read(in.buffer[:size])
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, in.buffer[:n]), err
	case <-time.After(min(in.idle, time.Until(in.deadline))):
		in.stalled = true
		return 0, ErrStalled
	}
}

// IsIgnoredCursorRule reports whether standard output is a .md file in
// .cursor/rules. Linux can tell for any folder; elsewhere it must be in this one.
func IsIgnoredCursorRule() bool {
	if name, err := os.Readlink("/proc/self/fd/1"); err == nil {
		return strings.Contains(name, "/.cursor/rules/") && strings.HasSuffix(name, ".md")
	}
	out, err := os.Stdout.Stat()
	if err != nil {
		return false
	}
	names, _ := filepath.Glob(".cursor/rules/*.md")
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && os.SameFile(info, out) {
			return true
		}
	}
	return false
}
