// Package integrations wires cymbal-hook into coding agents, checks the wiring, and
// takes it out again.
//
// It changes only its own lines of a file, and writes atomically. Installing twice
// is the same as installing once, and uninstalling gives back the bytes that were
// there. Paths follow the process's environment, as the hosts' own do.
package integrations

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Scope is whom an installation is for.
type Scope string

// The scopes. Only Claude Code has Local.
const (
	User    Scope = "user"    // this user, in every project
	Project Scope = "project" // everyone in this repository, in files that get committed
	Local   Scope = "local"   // this user, in this repository
)

var scopes = []Scope{User, Project, Local}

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
	// Rules installs only the rules file of cursor or cline.
	Rules bool
	// Allow lets Claude Code run cymbal's read-only queries without asking, and lets them
	// write cymbal's index in Codex's sandbox.
	Allow bool
}

// A Result is what happened for one host at one scope.
type Result struct {
	Host    string
	Scope   Scope
	Changes []Change
	// Notes are what is left for the user to do or to know.
	Notes []string
	// Steps are those of the Notes that the user has to act on, in order.
	Steps []string
	// Err is set if the host was refused, or a write failed. Other hosts go ahead.
	Err error
}

func (r Result) isNews() bool { return len(r.Changes)+len(r.Notes) > 0 || r.Err != nil }

// A Change is one file's contents before and after.
type Change struct {
	Path             string
	Before, After    string
	Created, Deleted bool
}

// Hosts returns the names of the hosts.
func Hosts() []string {
	var names []string
	for _, h := range hosts() {
		names = append(names, h.name)
	}
	return names
}

// Install wires cymbal-hook into the named hosts, or with none named into those it
// detects. The error is for a request that can't be started; see also [Result.Err].
func Install(opts Options, names ...string) ([]Result, error) {
	m, selected, err := prepare(opts, names)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		if selected = m.detect(opts); len(selected) == 0 {
			where := ""
			if !m.inRepo {
				where = " (those with a rules file are looked for only in a git repository)"
			}
			return nil, fmt.Errorf("no agent was detected%s; name one of: %s", where, strings.Join(Hosts(), ", "))
		}
	}
	if opts.Allow && !slices.ContainsFunc(selected, func(h host) bool { return h.permissions }) {
		return nil, errors.New("--allow is only for claude-code and codex")
	}
	return withWorkspace(m, opts.DryRun, func(w *workspace) (results []Result) {
		for _, h := range selected {
			results = append(results, w.install(h, opts))
		}
		return results
	})
}

// Uninstall takes cymbal-hook out of the named hosts. Without a scope it removes
// what [Install] puts in without one, with or without [Options.Rules]. Removing the
// last installation also deletes the state folder.
func Uninstall(opts Options, names ...string) ([]Result, error) {
	m, selected, err := prepare(opts, names)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("give --all, or name one of: %s", strings.Join(Hosts(), ", "))
	}
	return withWorkspace(m, opts.DryRun, func(w *workspace) (results []Result) {
		w.purge = len(w.receipt.Files) > 0
		for _, h := range selected {
			results = append(results, w.uninstallNamed(h, opts.Scope)...)
		}
		if !opts.DryRun {
			w.forgetVanished(false)
		}
		return results
	})
}

// UninstallAll takes cymbal-hook out of every host, at the given scope or else at all
// of them. It also returns the files in other projects that are still installed.
func UninstallAll(opts Options) (results []Result, elsewhere []string, err error) {
	m, _, err := prepare(opts, nil)
	if err != nil {
		return nil, nil, err
	}
	results, err = withWorkspace(m, opts.DryRun, func(w *workspace) (results []Result) {
		w.purge = true
		for _, h := range hosts() {
			for _, s := range m.sites(h) {
				if opts.Scope != "" && opts.Scope != s.scope {
					continue
				}
				if r := w.uninstall(h, s, h.allTargets(s)); r.isNews() {
					results = append(results, r)
				}
			}
		}
		if !opts.DryRun && opts.Scope == "" {
			elsewhere = w.forgetVanished(true)
		}
		return results
	})
	return results, elsewhere, err
}

// prepare checks a request, and looks up its hosts.
func prepare(opts Options, names []string) (m machine, selected []host, err error) {
	if opts.Scope != "" && !slices.Contains(scopes, opts.Scope) {
		return m, nil, fmt.Errorf("unknown scope %q; the scopes are: user, project, local", opts.Scope)
	}
	all := hosts()
	for _, name := range names {
		i := slices.IndexFunc(all, func(h host) bool { return name != "" && (h.name == name || h.alias == name) })
		if i < 0 {
			return m, nil, fmt.Errorf("unknown host %q; the hosts are: %s", name, strings.Join(Hosts(), ", "))
		}
		if !slices.ContainsFunc(selected, func(h host) bool { return h.name == all[i].name }) {
			selected = append(selected, all[i])
		}
	}
	m, err = newMachine(opts)
	return m, selected, err
}
