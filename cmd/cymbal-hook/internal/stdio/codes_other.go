//go:build !windows

package stdio

import "os"

// enableCodes reports whether a terminal acts on escape codes, as all do outside Windows.
func enableCodes(*os.File) bool { return true }
