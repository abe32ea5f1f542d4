// Package integrations wires cymbal-hook into coding agents, checks the wiring, and
// takes it out again.
//
// It changes only its own lines of a file, and writes atomically. Installing twice
// is the same as installing once, and uninstalling gives back the bytes that were
// there. Paths follow the process's environment, as the hosts' own do.
package integrations

//go:generate go test -run TestMarketplaceIsCurrent -update-marketplace

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/doctor"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hosts"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// A Scope is whom an installation is for.
type Scope string

// The scopes. Only Claude Code has Local.
const (
	User    Scope = "user"    // this user, in every project
	Project Scope = "project" // everyone in this repository, in files that get committed
	Local   Scope = "local"   // this user, in this repository
)

// Options are for [Install], [Uninstall] and [Doctor]. The zero value is ready to use.
type Options struct {
	// Scope defaults to Project where a rules file is written, and otherwise to User.
	Scope Scope
	// Dir is a folder in the project. It defaults to the working directory.
	Dir string
	// Program is the absolute path of the cymbal-hook binary, and defaults to the one
	// on PATH. Files that get committed have the bare name all the same.
	Program string

	// DryRun works out the changes and writes nothing.
	DryRun bool
	// Rules installs only the rules file of cursor, cline or devin.
	Rules bool
	// Allow lets Claude Code run cymbal show, outline, search and impls on source files without
	// asking, and lets them write cymbal's index in its sandbox and in Codex's.
	Allow bool
}

// A Result is what happened for one host at one scope.
type Result struct {
	Host    string
	Scope   Scope
	Changes []Change
	// Messages are what the user should know, and Steps what is left for them to do, in order.
	Messages, Steps []string
	// Err is set if the host was refused, or a write failed. Other hosts go ahead.
	Err error
}

// A Change is one file's contents before and after.
type Change struct {
	Path             string
	Before, After    string
	Created, Deleted bool
}

// Hosts returns the names of the hosts.
func Hosts() (names []string) {
	for _, h := range hosts.All {
		names = append(names, h.Name)
	}
	return names
}

// A run is one call of [Install], [Uninstall] or [Doctor].
type run struct {
	*draft.Workspace
	site  hostconfig.Site
	hosts []hosts.Host // those that were named
}

// begin checks a request and opens its workspace, which the caller must close.
func begin(opts Options, names []string) (r run, err error) {
	if !slices.Contains([]Scope{"", User, Project, Local}, opts.Scope) {
		return r, fmt.Errorf("unknown scope %q; the scopes are: user, project, local", opts.Scope)
	}
	for _, name := range names {
		i := slices.IndexFunc(hosts.All, func(h hosts.Host) bool { return name != "" && (h.Name == name || h.Alias == name) })
		if i < 0 {
			return r, fmt.Errorf("unknown host %q; the hosts are: %s", name, strings.Join(Hosts(), ", "))
		}
		if !slices.ContainsFunc(r.hosts, func(h hosts.Host) bool { return h.Name == hosts.All[i].Name }) {
			r.hosts = append(r.hosts, hosts.All[i])
		}
	}
	r.site, err = hostconfig.Find(opts.Dir)
	if err != nil {
		return r, err
	}
	onPath, _ := exec.LookPath(hookline.Name)
	if program := cmp.Or(opts.Program, onPath); filepath.IsAbs(program) {
		r.site.Binary = program
	}
	r.Workspace, err = draft.Open(r.site, opts.DryRun)
	if err == nil {
		r.Cymbal = doctor.Launcher{Site: r.site}.Cymbal(r.Receipt.Cymbal)
	}
	return r, err
}

// siteFor returns the site at the scope that was asked for. The default is Project where a
// rules file is written, and otherwise User.
func (r run) siteFor(h hosts.Host, scope Scope, rulesOnly bool) hostconfig.Site {
	if scope == "" && len(h.At(r.site).Wanted(rulesOnly).Rules) > 0 {
		scope = Project
	}
	return r.site.At(hostconfig.Scope(cmp.Or(scope, User)))
}

// apply edits each target in one job, and commits the job unless one refuses.
func (r run) apply(h hosts.Host, s hostconfig.Site, targets []target.Target, edit func(target.Target, target.Job)) Result {
	j := r.Batch(s)
	for _, t := range targets {
		edit(t, j)
	}
	changes, err := j.Commit()
	result := Result{Host: h.Name, Scope: Scope(j.Scope), Err: err}
	for _, c := range changes {
		result.Changes = append(result.Changes, Change(c))
	}
	if err == nil || len(changes) > 0 { // Otherwise they tell of what didn't happen.
		result.Messages = j.Messages
	}
	return result
}

// checkProject refuses a project's scopes in the home folder, where its files would be the user's own.
func checkProject(s hostconfig.Site) error {
	if s.Scope != hostconfig.User && repo.IsHome(s.Root) {
		return errors.New("the home folder is no project, and its settings are your own; run this in a project, or use --scope user")
	}
	return nil
}
