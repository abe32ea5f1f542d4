package integrations

import (
	"errors"
	"fmt"
	"slices"
)

// A host is one agent. Install, uninstall and doctor all work from its declaration.
type host struct {
	name  string
	alias string // another name that users may give

	// hooks and rules return what to write at a site. A host has either or both.
	hooks, rules func(site) []target
	// rulesOptional is set if the rules are an alternative to the hooks.
	rulesOptional bool

	local       bool   // it has the Local scope
	noUser      string // why it has no User scope
	permissions bool   // it takes Options.Allow

	// readsMainCheckout is set if, in a linked worktree, it takes the project's hooks
	// from the repository's main checkout.
	readsMainCheckout bool

	// The host is detected by its program on PATH, or by one of these paths of the user's.
	program string
	signs   func(site) []string

	// ignored returns a file in which guides put the primer, but the host doesn't look.
	ignored func(site) string
	// obstacles returns the settings that keep it from running the hooks, and needs those
	// that deserve a warning, such as a sandbox that stops cymbal. Install and doctor report both.
	obstacles, needs func(site) []problem
	// steps returns what the user must do once it is installed, and advice what to know.
	steps, advice func(site) []string
	// plugin returns a path that shows that the host has our marketplace plugin, or "".
	plugin func(site) string
}

// A target is something to put in a file. Its methods work on drafts.
type target interface {
	install(*drafts) error
	remove(*drafts) error
	inspect(*drafts) (inspection, error)
}

// An inspection is the state of a target.
type inspection struct {
	path     string    // the file that has it, or "" if it isn't installed
	problems []problem // these keep it from working
	warnings []problem
	older    []problem // cymbal's own hooks
	kept     []string  // the user's harmless edits, which install leaves alone
	probes   []probe
}

const earlierRelease = "an earlier release wrote it"

func (i *inspection) fail(text, fix string) {
	i.problems = append(i.problems, problem{i.path, text, fix})
}

func (i *inspection) warn(text, fix string) {
	if p := (problem{i.path, text, fix}); !slices.Contains(i.warnings, p) {
		i.warnings = append(i.warnings, p)
	}
}

func (i *inspection) keep(format string, args ...any) {
	i.kept = append(i.kept, fmt.Sprintf(format, args...))
}

// unknown reports a part that is not as any release wrote it.
func (i *inspection) unknown(part string) {
	i.warn(part+" has been edited, so install keeps it and doctor doesn't try it", "to get ours back, delete it and install again")
}

// A problem keeps an installation from working. Without a fix of its own, installing
// again mends it.
type problem struct{ path, text, fix string }

// String returns the problem as one note.
func (p problem) String() string {
	if p.path == "" {
		return p.text + "; " + p.fix
	}
	return p.path + ": " + p.text + "; " + p.fix
}

// obstaclesAt returns what keeps the host from running the hooks of a site.
func (h host) obstaclesAt(s site) []problem {
	problems := ask(h.obstacles, s)
	if main, linked := s.inMainCheckout(); linked && h.readsMainCheckout && s.scope == Project && !anyLoaded(h.hooks, main) {
		problems = append(problems, problem{
			text: "in a linked worktree the host reads only the hooks of the main checkout, " + main.root + ", which has none of ours",
			fix:  "run `cymbal-hook install " + h.name + " --scope project` there, or install at user scope",
		})
	}
	return problems
}

// ask calls one of a host's optional funcs.
func ask[T any](f func(site) []T, s site) []T {
	if f == nil {
		return nil
	}
	return f(s)
}

func (h host) defaultScope(rulesOnly bool) Scope {
	if h.rules == nil || h.rulesOptional && !rulesOnly {
		return User
	}
	return Project
}

// supports returns the reason that the host can't be installed in this way, if any.
func (h host) supports(scope Scope, rulesOnly bool) error {
	switch {
	case rulesOnly && h.rules == nil:
		return errors.New("it has no rules file of its own; use: `cymbal-hook install agents-md`")
	case scope == User && h.noUser != "":
		return fmt.Errorf("it has no user scope, because %s; use --scope project", h.noUser)
	case scope == Local && !h.local:
		return errors.New("only claude-code has a local scope; the others have user and project")
	}
	return nil
}

// targets returns what an install writes.
func (h host) targets(s site, rulesOnly bool) (targets []target) {
	if h.hooks != nil && !rulesOnly {
		targets = h.hooks(s)
	}
	if h.rules != nil && (rulesOnly || !h.rulesOptional) {
		targets = append(targets, h.rules(s)...)
	}
	return targets
}

// allTargets returns what any install may have written.
func (h host) allTargets(s site) []target {
	if h.rulesOptional {
		return slices.Concat(h.hooks(s), h.rules(s))
	}
	return h.targets(s, false)
}
