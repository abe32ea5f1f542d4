package stdio

import (
	"errors"
	"io"
	"os"
	"time"
)

var errStalled = errors.New("gave up waiting for input")

// Impatient returns a reader that fails when f has been quiet for idle, or after
// three times that in all.
func Impatient(f *os.File, idle time.Duration) io.Reader {
	return &impatient{f: f, idle: idle, deadline: time.Now().Add(3 * idle)}
}

type impatient struct {
	f        *os.File
	idle     time.Duration
	deadline time.Time
	buffer   [64 << 10]byte
}

func (in *impatient) Read(p []byte) (int, error) {
	wait := min(in.idle, time.Until(in.deadline))
	if wait <= 0 {
		return 0, errStalled
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = in.f.Read(in.buffer[:min(len(p), len(in.buffer))])
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, in.buffer[:n]), err
	case <-time.After(wait):
		in.deadline = time.Time{} // The abandoned read still has the buffer.
		return 0, errStalled
	}
}
