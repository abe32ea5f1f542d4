package display

import (
	"os"
	"strconv"

	"golang.org/x/term"
)

// A Screen is what an output stream can show. The zero value is a pipe or a file.
type Screen struct {
	Width int  // in columns, or 0 if lines may be of any length
	Color bool // it takes the codes for colours
	Live  bool // a line can be redrawn, to show progress
}

// describe returns what f can show. It follows COLUMNS, NO_COLOR and TERM=dumb.
func describe(f *os.File) (s Screen) {
	if fd := int(f.Fd()); term.IsTerminal(fd) {
		s.Width, _, _ = term.GetSize(fd)
		s.Live = os.Getenv("TERM") != "dumb" && enableCodes(f)
		s.Color = s.Live && os.Getenv("NO_COLOR") == ""
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		s.Width = columns
	}
	return s
}
