package cymbal

import (
	"os"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// rest is how long an index is left alone after two time-outs in a row.
const rest = time.Minute

// A copy's file "slow" records its time-outs in a row. It has one byte after the first and
// two after any more, and its modification time is that of the last.

func (c indexCopy) noteTimeout() {
	marks := "."
	if _, err := os.Stat(c.file("slow")); err == nil {
		marks = ".."
	}
	_ = os.WriteFile(c.file("slow"), []byte(marks), 0o600) // without the record, the index just gets no rest
}

func (c indexCopy) noteAnswer() { _ = os.Remove(c.file("slow")) }

func (c indexCopy) isResting() bool {
	info, err := os.Stat(c.file("slow"))
	return err == nil && info.Size() > 1 && state.Within(info.ModTime(), rest)
}
