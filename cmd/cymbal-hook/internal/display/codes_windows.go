package display

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableCodes asks a console to act on escape codes, and reports whether it will.
func enableCodes(f *os.File) bool {
	var mode uint32
	console := windows.Handle(f.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
