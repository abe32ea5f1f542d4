package report

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// checkouts remembers which repository each path is in.
type checkouts map[string]checkout

// A checkout is a work tree. The zero value stands for a path that is in none.
type checkout struct {
	root string
	git  string // the folder that the repository's worktrees share
}

func (all checkouts) of(path string) checkout {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		path = filepath.Join(home, rest)
	}
	c, ok := all[path]
	if ok || !filepath.IsAbs(path) {
		return c
	}
	if root, ok := repo.Root(path); ok {
		c = checkout{root: root, git: repo.CommonDir(root)}
	}
	all[strings.Clone(path)] = c
	return c
}

// isHere reports whether a path is in the chosen repository, as all are if there is none.
func (b *builder) isHere(path string) bool {
	return b.Repository == "" || b.checkouts.of(path).git == b.checkouts.of(b.Repository).git
}

// file returns the entry of a file that an agent in dir read. It has one for all of a
// repository's worktrees.
func (b *builder) file(dir, path string) *File {
	c, name := b.checkouts.of(filepath.Dir(path)), path
	root := cmp.Or(c.root, dir) // the repository may be gone, or on another machine
	if rel, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(rel) {
		if filepath.Base(c.git) == ".git" {
			root = filepath.Dir(c.git)
		}
		path, name = filepath.Join(root, rel), filepath.Join(filepath.Base(root), rel)
	}
	b.files[path] = cmp.Or(b.files[path], &File{Path: path, Name: name})
	return b.files[path]
}
