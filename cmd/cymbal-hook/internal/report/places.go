package report

import (
	"cmp"
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// places remembers which repository each folder is in.
type places map[string]checkout

// A checkout is a work tree. The zero value stands for a folder that is in none.
type checkout struct {
	root string
	git  string // the folder that the repository's worktrees share
}

func (p places) of(dir string) checkout {
	c, ok := p[dir]
	if ok || !filepath.IsAbs(dir) {
		return c
	}
	if root, ok := repo.Root(dir); ok {
		c = checkout{root, repo.CommonDir(root)}
	}
	p[dir] = c
	return c
}

// file returns the path of a file that an agent in dir read, and a short name for
// it. A file has one path in all of a repository's worktrees.
func (p places) file(dir, path string) (_, name string) {
	c := p.of(filepath.Dir(path))
	root := cmp.Or(c.root, dir) // the repository may be gone, or on another machine
	rel, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(rel) {
		return path, path
	}
	if filepath.Base(c.git) == ".git" {
		root = filepath.Dir(c.git)
	}
	return filepath.Join(root, rel), filepath.Join(filepath.Base(root), rel)
}
