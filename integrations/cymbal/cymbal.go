// Package cymbal runs the real cymbal, to look names up in its index and to ask whether it
// has an update.
//
// Every query makes cymbal refresh the index that it reads, and two refreshes at once can
// make one of them miss a symbol. So a [Client] never queries the agent's index. It keeps
// a copy of its own in cymbal-hook's state folder. It never builds a first index.
package cymbal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A Client runs one cymbal binary. The zero value runs the one on PATH, or else the one
// that install saw.
type Client struct {
	// Path is the binary.
	Path string
	// Timeout is the longest that [Client.Lookup] waits. It defaults to 250 ms.
	Timeout time.Duration
	// NoState keeps a look-up out of the state folder. It then queries a temporary copy of
	// the index, and leaves nothing running.
	NoState bool
}

// A process is one run of cymbal.
type process struct {
	dir  string
	args []string
	// lock, if set, lets cymbal go on when the wait for it ends. It inherits the lock, and
	// so holds it until it is done.
	lock *os.File
	// db is the copy that cymbal then refreshes. It is stopped if that is deleted.
	db string
}

// run runs cymbal until it ends or ctx does. Unless it may go on, it is then killed with
// whatever it started.
func (c Client) run(ctx context.Context, p process) (stdout, stderr []byte, err error) {
	cmd := exec.Command(cmp.Or(c.Path, state.FindCymbal(), "cymbal"), p.args...)
	cmd.Dir = p.dir
	if p.lock != nil {
		cmd.Stdin = p.lock
	}
	var out, errOut capture
	defer out.close()
	defer errOut.close()
	if err := errors.Join(out.open(), errOut.open()); err != nil {
		return nil, nil, err
	}
	cmd.Stdout, cmd.Stderr = out.w, errOut.w
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return nil, nil, err
	}
	var reading sync.WaitGroup
	reading.Go(out.read)
	reading.Go(errOut.read)
	exited := make(chan error, 1)
	go func() {
		err := cmd.Wait()
		kill(cmd) // a child that is left would hold the pipes open
		reading.Wait()
		exited <- err
	}()
	select {
	case err = <-exited:
		return out.text.Bytes(), errOut.text.Bytes(), cmp.Or(out.err, err)
	case <-ctx.Done():
	}
	if p.lock == nil || !letFinish(cmd, p.db, out.r, errOut.r) {
		kill(cmd)
	}
	return nil, nil, ctx.Err()
}

// A capture collects one of a process's outputs. It has a pipe of its own, and not the one
// that package exec would make, so that the pipe can outlive the wait.
type capture struct {
	r, w *os.File
	text bytes.Buffer
	err  error
}

// maxOutput is far more than cymbal prints for the questions asked here.
const maxOutput = 4 << 20

func (c *capture) open() (err error) {
	c.r, c.w, err = os.Pipe()
	return err
}

func (c *capture) read() {
	c.w.Close() // the process has its own
	if n, _ := c.text.ReadFrom(io.LimitReader(c.r, maxOutput)); n == maxOutput {
		c.err = errors.New("cymbal printed too much")
		c.r.Close()
	}
}

// close doesn't wait, because a pipe can't always be closed while it is being read.
func (c *capture) close() {
	c.w.Close()
	go c.r.Close()
}
