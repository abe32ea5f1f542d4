package live

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// Disk is the [nudge.Disk] of this machine's files.
type Disk struct{}

// Repository implements [nudge.Disk].
func (Disk) Repository(path string) string {
	root, _ := repo.Root(path)
	return root
}

// maxSource is about the size above which cymbal leaves a file out of its index.
const maxSource = 3 << 20

// Source implements [nudge.Disk].
func (d Disk) Source(path string) (lines, size int) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxSource || d.isBehindLink(path) {
		return 0, 0
	}
	text, err := os.ReadFile(path)
	if err != nil || len(text) == 0 || saysGenerated(text[:min(len(text), 1<<10)]) || definesNothing(path, string(text[:min(len(text), 64<<10)])) {
		return 0, 0
	}
	return bytes.Count(bytes.TrimSuffix(text, []byte("\n")), []byte("\n")) + 1, len(text)
}

// isBehindLink reports whether the way from a repository's root to a file leads through a
// link, which cymbal doesn't follow.
func (d Disk) isBehindLink(path string) bool {
	root := d.Repository(path)
	for dir := filepath.Dir(filepath.Clean(path)); root != "" && len(dir) > len(root); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
			return true
		}
	}
	return false
}
