// Package hostconfig knows where hosts keep their settings, and reads them.
//
// It writes nothing and runs nothing, so the hooks can use it as well as the installer.
// Hosts go by their names in [protocol.Hosts].
package hostconfig

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// A Scope is whom a settings file is for.
type Scope string

// The scopes. Only Claude Code has Local.
const (
	User    Scope = "user"
	Project Scope = "project"
	Local   Scope = "local"
)

// A Site is a user's home and one project, at one scope.
type Site struct {
	Home, Root string
	InRepo     bool // Root is a repository's, and not just the folder that we were given
	Windows    bool
	Scope      Scope

	Binary string // the absolute path of the binary to install, or ""
	Allow  bool   // an install grants cymbal's queries too
}

// Find returns the site of the project that dir is in, at User scope.
func Find(dir string) (Site, error) {
	s := Site{Windows: runtime.GOOS == "windows", Scope: User}
	var err error
	s.Home, err = os.UserHomeDir()
	if err != nil || !filepath.IsAbs(s.Home) {
		return s, errors.New("there is no home folder; set HOME to an absolute path")
	}
	s.Root, s.InRepo = repo.Root(dir)
	// A home that is a repository holds the user's dotfiles, and is no project.
	if !s.InRepo || repo.IsHome(s.Root) {
		s.InRepo = false
		s.Root, err = filepath.Abs(dir)
	}
	return s, err
}

// At returns the site at another scope.
func (s Site) At(scope Scope) Site {
	s.Scope = scope
	return s
}

// IsCommitted reports whether the site's files are shared with other computers.
func (s Site) IsCommitted() bool { return s.Scope == Project && s.Root != s.Home }

// Program returns what the hooks run: the binary's path if that lasts, and else its name.
func (s Site) Program() string {
	isTemporary := strings.Contains(filepath.ToSlash(s.Binary), "/go-build") // go run will delete it
	if s.Binary == "" || isTemporary || s.IsCommitted() {
		return hookline.Name
	}
	return s.Binary
}

// Line returns the command line that install writes for an event.
func (s Site) Line(sh hookline.Shell, e hookline.Event) hookline.Line {
	l := hookline.Line{Shell: sh, Program: s.Program(), Args: e.Args()}
	if s.Windows && sh != hookline.PowerShell { // Git Bash needs slashes, and PowerShell accepts them.
		l.Program = strings.ReplaceAll(l.Program, `\`, "/")
	}
	return l
}

// InHome returns a path under the home folder.
func (s Site) InHome(path string) string { return filepath.Join(s.Home, path) }

// InRoot returns a path under the project's root.
func (s Site) InRoot(path string) string { return filepath.Join(s.Root, path) }

// Join returns where a path, which may start with ~, leads from dir.
func (s Site) Join(dir, path string) string {
	if rest, ok := strings.CutPrefix(path+"/", "~/"); ok {
		return s.InHome(rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Path returns a path under a host's folder: the user's at User scope, and else the project's.
func (s Site) Path(host, path string) string {
	homeOr := func(variable, path string) string { return cmp.Or(os.Getenv(variable), s.InHome(path)) }
	user, project := s.InHome("."+host), "."+host
	switch host {
	case "claude-code":
		user, project = homeOr("CLAUDE_CONFIG_DIR", ".claude"), ".claude"
	case "copilot", "vscode":
		user, project = homeOr("COPILOT_HOME", ".copilot"), ".github"
	case "codex", "qwen":
		user = homeOr(strings.ToUpper(host)+"_HOME", project)
	case "gemini":
		user = filepath.Join(homeOr("GEMINI_CLI_HOME", ""), project)
	case "cline":
		user = homeOr("CLINE_DIR", project)
	case "continue":
		user = homeOr("CONTINUE_GLOBAL_DIR", project)
	case "pi":
		user = homeOr("PI_CODING_AGENT_DIR", ".pi/agent")
	case "opencode", "kilo":
		user = cmp.Or(os.Getenv(strings.ToUpper(host)+"_CONFIG_DIR"), filepath.Join(homeOr("XDG_CONFIG_HOME", ".config"), host))
	case "devin", "zed":
		user = s.InHome(".config/" + host)
		if s.Windows {
			user = filepath.Join(homeOr("APPDATA", "AppData/Roaming"), host)
		}
	}
	if s.Scope == User {
		return filepath.Join(user, path)
	}
	return filepath.Join(s.Root, project, path)
}

// IsInProject reports whether the project's contents decide what a path leads to. For a
// linked worktree or a submodule, that includes the checkout that it belongs to.
func (s Site) IsInProject(path string) bool {
	home, resolved := disk.Resolve(s.Home), disk.Resolve(path)
	checkouts, slash := []string{s.Root}, string(filepath.Separator)
	if owner, _, found := strings.Cut(repo.CommonDir(s.Root)+slash, slash+".git"+slash); found && s.InRepo {
		checkouts = append(checkouts, owner)
	}
	return slices.ContainsFunc(checkouts, func(checkout string) bool {
		root := disk.Resolve(checkout)
		return !disk.IsWithin(root, home) && (disk.IsWithin(checkout, path) || disk.IsWithin(root, resolved))
	})
}
