// Package stdio deals with standard streams that may be anything: a terminal, a
// pipe that is never closed, or a file.
package stdio

import (
	"os"
	"path/filepath"
	"strings"
)

// IsTerminal reports whether f is a terminal, or another device such as /dev/null.
func IsTerminal(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// IsIgnoredCursorRule reports whether standard output is a .md file in
// .cursor/rules. Linux can tell for any folder; elsewhere it must be in this one.
func IsIgnoredCursorRule() bool {
	if name, err := os.Readlink("/proc/self/fd/1"); err == nil {
		return strings.Contains(name, "/.cursor/rules/") && strings.HasSuffix(name, ".md")
	}
	out, err := os.Stdout.Stat()
	if err != nil {
		return false
	}
	names, _ := filepath.Glob(".cursor/rules/*.md")
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && os.SameFile(info, out) {
			return true
		}
	}
	return false
}
