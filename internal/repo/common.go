package repo

import (
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// CommonDir returns the real path of the git folder that the checkout at root
// shares with the repository's other worktrees.
func CommonDir(root string) string {
	// A jj workspace names the .jj/repo of the checkout that it was made from.
	if target := readPointer(filepath.Join(root, ".jj", "repo")); target != "" && !HasGit(root) {
		root = filepath.Dir(filepath.Dir(follow(filepath.Join(root, ".jj"), target)))
	}
	dir := filepath.Join(root, ".git")
	// In a linked worktree or a submodule, .git is a file that names the folder.
	if target, ok := strings.CutPrefix(readPointer(dir), "gitdir: "); ok {
		dir = follow(root, target)
	}
	// A linked worktree's folder in turn names the one that it shares.
	if target := readPointer(filepath.Join(dir, "commondir")); target != "" {
		dir = follow(dir, target)
	}
	return disk.Resolve(dir)
}

// readPointer returns the line in one of git's one-line files, or "".
func readPointer(path string) string { return strings.TrimRight(disk.PeekSmall(path), "\r\n") }

func follow(from, target string) string {
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(disk.Resolve(from), target) // a ".." starts from where a link leads
}
