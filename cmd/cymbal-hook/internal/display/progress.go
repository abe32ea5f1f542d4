package display

import (
	"fmt"
	"os"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/stdio"
)

// A Progress is a line on a terminal that tells how far a long job has got. Anywhere
// else, and for a job that is soon done, it shows nothing.
type Progress struct {
	f       *os.File
	screen  stdio.Screen
	label   string
	next    time.Time
	isShown bool
}

const (
	redrawEvery = 100 * time.Millisecond
	clearLine   = "\r\x1b[K"
)

// NewProgress starts a job.
func NewProgress(f *os.File, label string) *Progress {
	return &Progress{f: f, screen: stdio.Describe(f), label: label, next: time.Now().Add(redrawEvery)}
}

// Update redraws the line, if that is due.
func (p *Progress) Update(done, total int64) {
	if !p.screen.Live || time.Now().Before(p.next) {
		return
	}
	p.next, p.isShown = time.Now().Add(redrawEvery), true
	line := fmt.Sprintf("%s: %s of %s", p.label, size(done), size(max(done, total)))
	if p.screen.Width > 0 {
		line = line[:min(len(line), p.screen.Width-1)] // a line that wraps can't be redrawn
	}
	_, _ = p.f.WriteString(clearLine + line)
}

// Clear takes the line away.
func (p *Progress) Clear() {
	if p.isShown {
		_, _ = p.f.WriteString(clearLine)
	}
}
