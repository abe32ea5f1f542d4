package display

import (
	"fmt"
	"os"
	"time"
)

// Progress returns a function that shows how much has been read, and one that takes that
// line away. They show nothing off a terminal, or for a job that is soon done.
func Progress(f *os.File) (update func(done, total int64), erase func()) {
	const redrawEvery, clearLine = 100 * time.Millisecond, "\r\x1b[K"
	isLive, drawn, eraser := describe(f).Live, time.Now(), ""
	return func(done, total int64) {
		if isLive && time.Since(drawn) > redrawEvery {
			drawn, eraser = time.Now(), clearLine
			fmt.Fprintf(f, "%sRead %s of %s", clearLine, percent(done, total), size(total))
		}
	}, func() { fmt.Fprint(f, eraser) }
}
