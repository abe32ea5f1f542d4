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
	stalled  bool
}

func (in *impatient) Read(p []byte) (n int, err error) {
	wait := min(in.idle, time.Until(in.deadline))
	if in.stalled || wait <= 0 {
		return 0, errStalled
	}
	n, err = readWithin(in.f, p, wait)
	in.stalled = errors.Is(err, errStalled)
	return n, err
}
