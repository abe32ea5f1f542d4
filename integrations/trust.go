package integrations

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// A cloned repository may hold anything, so this file decides which programs doctor may
// start: the binary that is running, and those that the project had no say in.

// isInProject reports whether the project's contents decide what a path leads to. A
// repository that holds the home folder is the user's own dotfiles.
func (m machine) isInProject(path string) bool {
	home, _ := resolve(m.home, 0)
	resolved, _ := resolve(path, 0)
	return slices.ContainsFunc(m.checkouts(), func(checkout string) bool {
		root, _ := resolve(checkout, 0)
		return !isWithin(root, home) && (isWithin(checkout, path) || isWithin(root, resolved))
	})
}

// checkouts returns the folders that came with the project: the root, and for a linked
// worktree or a submodule the checkout that it belongs to.
func (m machine) checkouts() []string {
	dirs := []string{m.root, cmp.Or(m.worktree, m.root)}
	gitFolder := string(filepath.Separator) + ".git" + string(filepath.Separator)
	if owner, _, found := strings.Cut(repo.CommonDir(m.root)+string(filepath.Separator), gitFolder); found && m.inRepo {
		dirs = append(dirs, owner)
	}
	return dirs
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
func (m machine) trustedPath() string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		program, _ := exec.LookPath(filepath.Join(dir, bareName))
		projects := m.isInProject(dir) || program != "" && m.isInProject(program)
		return !filepath.IsAbs(dir) || projects && !sameFile(m.self, program)
	})
	return strings.Join(dirs, string(filepath.ListSeparator))
}

// isTrusted reports whether a program is this binary, or else is outside the project.
func (m machine) isTrusted(program string) bool {
	return sameFile(m.self, program) || !m.isInProject(program)
}

// lookPath is exec.LookPath for trusted programs.
func (m machine) lookPath(name string) (string, error) {
	if filepath.IsAbs(name) {
		return exec.LookPath(name)
	}
	for _, dir := range filepath.SplitList(m.trustedPath()) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && m.isTrusted(path) {
			return path, nil
		}
	}
	return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
}

// trustedCymbal returns a cymbal that the project didn't bring, or "". No other may be
// run by doctor, or be recorded for the hooks of every project to run.
func (w *workspace) trustedCymbal() string {
	for _, name := range []string{"cymbal", w.receipt.Cymbal} {
		if path, err := w.lookPath(name); err == nil && w.isTrusted(path) {
			return path
		}
	}
	return ""
}

// mayRun reports whether doctor may start a program that a file names by its path. The
// user's own settings may name another copy of cymbal-hook, and a project's may not.
func (s site) mayRun(program, file string) bool {
	if !filepath.IsAbs(program) {
		return false
	}
	return sameFile(s.self, program) || !s.isInProject(file) && !s.isInProject(program)
}
