// Package repo finds the repository that a directory is in, and what git ignores there.
package repo

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// Root returns the nearest folder at or above dir that is a checkout of git, jj or Mercurial.
func Root(dir string) (string, bool) {
	if runtime.GOOS == "windows" {
		dir = paths.FromURL(dir) // as Cursor writes it
	}
	dir, err := filepath.Abs(dir)
	for err == nil {
		if slices.ContainsFunc([]string{".git", ".jj", ".hg"}, func(name string) bool { return disk.Exists(filepath.Join(dir, name)) }) {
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

// HasGit reports whether a checkout has a .git folder or file of its own.
func HasGit(root string) bool { return disk.Exists(filepath.Join(root, ".git")) }

// IsHome reports whether a checkout is the user's home folder, as with some dotfiles.
func IsHome(root string) bool {
	home, err := os.UserHomeDir()
	return err == nil && root != "" && disk.Resolve(home) == disk.Resolve(root)
}
