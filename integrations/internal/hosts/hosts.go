// Package hosts declares what to install for each agent, and checks that agent's own settings.
//
// A host is a row in [All] and a file here. Nothing in this package edits a file.
package hosts

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// All lists the hosts.
var All = []Host{
	{Name: "claude-code", Alias: "claude", program: "claude", At: claudeCode, hasLocal: true},
	{Name: "opencode", program: "opencode", At: openCode},
	{Name: "cursor", program: "cursor", At: cursor},
	{Name: "codex", program: "codex", At: codex},
	{Name: "gemini", program: "gemini", At: gemini},
	{Name: "copilot", program: "copilot", At: copilot},
	{Name: "qwen", program: "qwen", At: qwen},
	{Name: "kilo", program: "kilo", At: kilo},
	{Name: "pi", At: pi}, // Other programs are called pi too.
	{Name: "devin", program: "devin", At: devin},
	{Name: "windsurf", program: "windsurf", At: windsurf},
	{Name: "aider", program: "aider", At: aider},
	{Name: "cline", program: "cline", At: cline},
	{Name: "continue", program: "cn", At: continueDev},
	{Name: "roo", At: roo, noUser: "a file in ~/.roo/rules would hide every project's .roorules and .clinerules"},
	{Name: "zed", program: "zed", At: zed},
	{Name: "agents-md", At: agentsMD, noUser: "agents agree on AGENTS.md only in a project"},
}

// A Host is one agent.
type Host struct {
	Name, Alias string
	At          func(site) Setup // its setup at a site, as the disk has it now

	program  string // on PATH, it shows that the host is in use
	hasLocal bool   // it has the Local scope
	noUser   string // why it has no User scope
}

// A Setup is a host at one site. Install, uninstall and doctor all work from it.
type Setup struct {
	Hooks, Rules []target.Target
	// RulesOnRequest is set if the rules are an alternative to the hooks, for --rules.
	RulesOnRequest bool
	// Problems are what the host's settings mean for its hooks, if it has ours.
	Problems []problem
	// Advice is what to know after an install.
	Advice []string
	// Ignored are files in which guides put the primer, but the host doesn't look.
	Ignored []string
	// Plugin is the settings file that turns on our marketplace plugin, or "".
	Plugin string
	// MainCheckout is the root from which the host takes a linked worktree's hooks, or "".
	MainCheckout string

	signs []string // paths of the user's that show it is in use; by default, its folder
}

// These names keep the hosts' files short.
type (
	site    = hostconfig.Site
	problem = target.Problem
	targets = []target.Target
)

const user, project, local = hostconfig.User, hostconfig.Project, hostconfig.Local

// Targets returns what any install may have written.
func (s Setup) Targets() []target.Target { return slices.Concat(s.Hooks, s.Rules) }

// Wanted returns the part of the setup that an install writes.
func (s Setup) Wanted(rulesOnly bool) Setup {
	if rulesOnly {
		s.Hooks = nil
	} else if s.RulesOnRequest {
		s.Rules = nil
	}
	return s
}

// Supports returns the reason that the host can't be installed at a scope, if any.
func (h Host) Supports(scope hostconfig.Scope) error {
	switch {
	case scope == user && h.noUser != "":
		return fmt.Errorf("it has no user scope, because %s; use --scope project", h.noUser)
	case scope == local && !h.hasLocal:
		return errors.New("only claude-code has a local scope; the others have user and project")
	}
	return nil
}

// Sites returns the site at each scope that the host has.
func (h Host) Sites(s hostconfig.Site) (sites []hostconfig.Site) {
	for _, scope := range []hostconfig.Scope{user, project, local} {
		if h.Supports(scope) == nil {
			sites = append(sites, s.At(scope))
		}
	}
	return sites
}

// IsInUse reports whether this user has the host. A folder in the project shows only
// that someone who works on it does.
func (h Host) IsInUse(s hostconfig.Site) bool {
	s = s.At(user)
	signs := h.At(s).signs
	if signs == nil {
		signs = []string{s.Path(h.Name, "")}
	}
	_, err := exec.LookPath(h.program)
	return err == nil || slices.ContainsFunc(signs, func(path string) bool { return disk.Exists(path) && !s.IsInProject(path) })
}
