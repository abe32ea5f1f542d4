package integrations

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

const bareName = "cymbal-hook"

// A machine is where the installers run.
type machine struct {
	home, root string
	inRepo     bool
	worktree   string // the checkout that we were run in, where root is another
	program    string // what hooks run: an absolute path, or bareName
	self       string // the binary's absolute path even where hooks have the bare name, or ""
	windows    bool
}

func newMachine(opts Options) (machine, error) {
	m := machine{program: opts.Program, windows: runtime.GOOS == "windows"}
	var err error
	if m.home, err = os.UserHomeDir(); err != nil || !filepath.IsAbs(m.home) {
		return m, errors.New("there is no home folder; set HOME to an absolute path")
	}
	if m.root, m.inRepo = repo.Root(opts.Dir); !m.inRepo {
		if m.root, err = filepath.Abs(opts.Dir); err != nil {
			return m, err
		}
	}
	if m.program == "" {
		m.program, _ = exec.LookPath(bareName)
	}
	if filepath.IsAbs(m.program) {
		m.self = m.program
	}
	if m.self == "" || isTemporaryBuild(m.program) {
		m.program = bareName
	}
	return m, nil
}

// isTemporaryBuild reports whether go run made the binary, and so will delete it.
func isTemporaryBuild(path string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(element string) bool {
		return strings.HasPrefix(element, "go-build")
	})
}

// A site is a machine at one scope: all that a host's declaration depends on.
type site struct {
	machine
	scope Scope
	allow bool
}

func (m machine) at(scope Scope) site {
	s := site{machine: m, scope: scope}
	if s.isCommitted() {
		s.program = bareName
	}
	return s
}

// isCommitted reports whether the site's files are shared with other machines. In the
// home folder, a project's files are the same as the user's.
func (s site) isCommitted() bool { return s.scope == Project && s.root != s.home }

// sites returns a site for each scope that a host has.
func (m machine) sites(h host) (sites []site) {
	for _, scope := range scopes {
		if h.supports(scope, false) == nil {
			sites = append(sites, m.at(scope))
		}
	}
	return sites
}

// inMainCheckout returns the project site of the repository's main checkout, if this
// one is a linked worktree.
func (m machine) inMainCheckout() (site, bool) {
	common := repo.CommonDir(m.root)
	m.worktree, m.root = m.root, filepath.Dir(common)
	isLinked := m.inRepo && isFile(filepath.Join(m.worktree, ".git")) && filepath.Base(common) == ".git"
	return m.at(Project), isLinked
}

func (m machine) inHome(path string) string { return filepath.Join(m.home, path) }
func (m machine) inRoot(path string) string { return filepath.Join(m.root, path) }

// homeOr returns the folder that a variable names, or else one under the home folder.
func (m machine) homeOr(variable, path string) string {
	return cmp.Or(os.Getenv(variable), m.inHome(path))
}

// appFolder returns a program's folder in ~/.config, or on Windows in %APPDATA%.
func (m machine) appFolder(name, windowsName string) string {
	if m.windows {
		return filepath.Join(m.homeOr("APPDATA", "AppData/Roaming"), windowsName)
	}
	return filepath.Join(m.home, ".config", name)
}

// in returns a path under userDir at User scope, and otherwise under the project's dir.
func (s site) in(userDir, dir, path string) string {
	if s.scope == User {
		return filepath.Join(userDir, path)
	}
	return filepath.Join(s.root, dir, path)
}

// detect returns the hosts that are in use, and can be installed as opts ask.
func (m machine) detect(opts Options) (found []host) {
	for _, h := range hosts() {
		scope := cmp.Or(opts.Scope, h.defaultScope(opts.Rules))
		if h.signs == nil || h.supports(scope, opts.Rules) != nil || scope != User && !m.inRepo {
			continue
		}
		// A folder in the project shows only that someone who works on it has the host.
		isUsers := func(path string) bool { return exists(path) && !m.isInProject(path) }
		if _, err := exec.LookPath(h.program); err == nil || slices.ContainsFunc(h.signs(m.at(scope)), isUsers) {
			found = append(found, h)
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
