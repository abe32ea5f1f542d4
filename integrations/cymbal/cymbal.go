// Package cymbal runs the real cymbal, to look names up in its index and to ask
// whether it has an update. It never builds an index, and never uses a shell.
package cymbal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"time"
)

// A Client runs one cymbal binary. The zero value runs the one on PATH.
type Client struct {
	// Path is the binary.
	Path string
	// Timeout is the longest that [Client.Lookup] takes. It defaults to 250 ms.
	Timeout time.Duration
	// NoState keeps a look-up's time-out from being recorded in the state folder.
	NoState bool
}

// maxOutput is far more than cymbal prints for the questions asked here.
const maxOutput = 4 << 20

// run runs cymbal in dir. When ctx ends it is killed, with whatever it started.
func (c Client) run(ctx context.Context, dir string, args ...string) (stdout, stderr []byte, err error) {
	var out, errOut boundedBuffer
	cmd := exec.CommandContext(ctx, cmp.Or(c.Path, "cymbal"), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errOut
	cmd.WaitDelay = 20 * time.Millisecond // for a child that holds the pipes
	killGroup := isolate(cmd)
	err = cmd.Run()
	killGroup()
	if ctx.Err() != nil && err != nil {
		err = ctx.Err()
	}
	return out.buffer.Bytes(), errOut.buffer.Bytes(), err
}

type boundedBuffer struct{ buffer bytes.Buffer }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.buffer.Len()+len(p) > maxOutput {
		return 0, errors.New("cymbal printed too much")
	}
	return b.buffer.Write(p)
}
