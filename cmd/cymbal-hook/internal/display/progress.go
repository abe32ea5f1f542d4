package display

import (
	"fmt"
	"os"
)

// Progress returns a function that shows how many transcripts have been read, and erases
// that line after the last. It shows nothing off a terminal.
func Progress(f *os.File) func(done, total int) {
	const clearLine = "\r\x1b[K"
	isLive := describe(f).Live
	return func(done, total int) {
		if isLive && done < total {
			fmt.Fprintf(f, "%sRead %d of %d transcripts", clearLine, done, total)
		} else if isLive {
			fmt.Fprint(f, clearLine)
		}
	}
}
