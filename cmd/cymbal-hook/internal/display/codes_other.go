//go:build !windows

package display

import "os"

// enableCodes reports whether a terminal acts on escape codes, as all do outside Windows.
func enableCodes(*os.File) bool { return true }
