// Package repo finds the git repository that a directory is in.
package repo

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Root returns the nearest folder at or above dir that has a .git folder or file.
func Root(dir string) (string, bool) {
	if runtime.GOOS == "windows" && len(dir) > 2 && dir[2] == ':' { // Cursor writes /c:/…
		dir = strings.TrimPrefix(dir, "/")
	}
	dir, err := filepath.Abs(dir)
	for err == nil {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			break
		}
		dir = parent
	}
	return "", false
}
