package integrations

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A cloned repository may hold anything, so this file decides which programs doctor may
// start: the binary that is running, and those that the project had no say in.

// isInProject reports whether the project's contents decide what a path leads to. A
// repository that holds the home folder is the user's own dotfiles.
func (m machine) isInProject(path string) bool {
	home, _ := resolve(m.home, 0)
	resolved, _ := resolve(path, 0)
	return slices.ContainsFunc([]string{m.root, cmp.Or(m.worktree, m.root)}, func(checkout string) bool {
		root, _ := resolve(checkout, 0)
		return !isWithin(root, home) && (isWithin(checkout, path) || isWithin(root, resolved))
	})
}

func isWithin(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// trustedPath returns PATH without the project's folders, which direnv or npm may have
// put there. A folder stays if its cymbal-hook is this very binary.
func (s site) trustedPath() string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		program, _ := exec.LookPath(filepath.Join(dir, bareName))
		projects := s.isInProject(dir) || program != "" && s.isInProject(program)
		return !filepath.IsAbs(dir) || projects && !sameFile(s.self, program)
	})
	return strings.Join(dirs, string(filepath.ListSeparator))
}

// lookPath is exec.LookPath in the trusted folders.
func (s site) lookPath(name string) (string, error) {
	if filepath.IsAbs(name) {
		return exec.LookPath(name)
	}
	for _, dir := range filepath.SplitList(s.trustedPath()) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path, nil
		}
	}
	return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
}

// mayRun reports whether doctor may start a program that a file names by its path. The
// user's own settings may name another copy of cymbal-hook, and a project's may not.
func (s site) mayRun(program, file string) bool {
	if !filepath.IsAbs(program) {
		return false
	}
	return sameFile(s.self, program) || !s.isInProject(file) && !s.isInProject(program)
}
