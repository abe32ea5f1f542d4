//go:build !unix

package stdio

import (
	"os"
	"time"
)

func readWithin(f *os.File, p []byte, wait time.Duration) (int, error) {
	buffer := make([]byte, min(len(p), 64<<10)) // an abandoned read may still write to it
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = f.Read(buffer)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, buffer[:n]), err
	case <-time.After(wait):
		return 0, errStalled
	}
}
