package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/integrations"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// wiring has what install and uninstall share.
type wiring struct {
	Hosts  []string           `arg:"" optional:"" name:"host" help:"The agents, from the list above."`
	Scope  integrations.Scope `placeholder:"SCOPE" help:"user, project, or local for claude-code. The default is project where a rules file is written, and otherwise user."`
	DryRun bool               `help:"Print a diff, and write nothing."`
}

func (w wiring) options() integrations.Options {
	return integrations.Options{Scope: w.Scope, DryRun: w.DryRun, Program: stablePath()}
}

func (w wiring) report(results []integrations.Result, err error, unchanged string) error {
	if err == nil || len(results) > 0 {
		err = errors.Join(err, show(display.Results{Hosts: results, Unchanged: unchanged, DryRun: w.DryRun}))
	}
	for _, r := range results {
		if r.Err != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", r.Host, r.Err))
		}
	}
	return err
}

func hostList() string { return "Hosts: " + strings.Join(integrations.Hosts(), ", ") + "." }

// stablePath returns this binary's path. It prefers the link that it was found by,
// because a package manager moves the file behind that on every upgrade.
func stablePath() string {
	self, _ := os.Executable()
	for _, name := range []string{"cymbal-hook", os.Args[0]} {
		found, _ := exec.LookPath(name)
		if path, err := filepath.Abs(found); err == nil && disk.SameFile(path, self) {
			return path
		}
	}
	return self
}

type installCmd struct {
	wiring
	Rules bool `help:"For cursor, cline and devin, write only the rules file."`
	Allow bool `help:"Let Claude Code run cymbal show, outline, search and impls on source files without asking, and let cymbal work in its sandbox and in Codex's."`
}

func (*installCmd) Help() string {
	return hostList() + ` With none named, it sets up those that it detects.

Examples:

	cymbal-hook install --allow
	cymbal-hook install claude-code --allow --dry-run
	cymbal-hook install codex agents-md --scope project`
}

func (c *installCmd) Run() error {
	opts := c.options()
	opts.Rules, opts.Allow = c.Rules, c.Allow
	results, err := integrations.Install(opts, c.Hosts...)
	return c.report(results, err, "already installed")
}

type uninstallCmd struct {
	wiring
	All bool `help:"Every host, and without --scope every scope. Deletes the state folder when nothing is left."`
}

func (*uninstallCmd) Help() string {
	return hostList() + `

Examples:

	cymbal-hook uninstall claude-code
	cymbal-hook uninstall --all --dry-run`
}

func (c *uninstallCmd) Run() error {
	wasOff := config.IsOffAnywhere()
	err := c.uninstall()
	if wasOff && !config.IsOffAnywhere() { // the last uninstall deletes the state folder
		err = errors.Join(err, show(display.OffForgotten{}))
	}
	return err
}

func (c *uninstallCmd) uninstall() error {
	if c.All && len(c.Hosts) > 0 {
		return errors.New("give either hosts or --all")
	}
	if c.All {
		results, elsewhere, err := integrations.UninstallAll(c.options())
		err = c.report(results, err, "nothing to remove")
		return errors.Join(err, show(display.Elsewhere(elsewhere)))
	}
	results, err := integrations.Uninstall(c.options(), c.Hosts...)
	return c.report(results, err, "nothing to remove")
}
