package integrations

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/doctor"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hosts"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// Install wires cymbal-hook into the named hosts, or with none named into those it
// detects, and then also renews any other host's rules. The error is for a request that
// can't be started; see also [Result.Err].
func Install(opts Options, names ...string) (results []Result, err error) {
	r, err := begin(opts, names)
	if err != nil {
		return nil, err
	}
	if !opts.DryRun {
		state.RemoveIndexCopies()
	}
	r.site.Allow = opts.Allow
	if len(names) == 0 {
		r.hosts = slices.DeleteFunc(slices.Clone(hosts.All), func(h hosts.Host) bool {
			s := r.siteFor(h, opts.Scope, opts.Rules)
			return checkInstall(h, s, opts.Rules) != nil || s.Scope != hostconfig.User && !s.InRepo || !h.IsInUse(s)
		})
	}
	for _, h := range r.hosts {
		results = append(results, r.install(h, r.siteFor(h, opts.Scope, opts.Rules), opts.Rules))
	}
	if len(names) == 0 {
		results = append(results, r.renewRules(opts.Scope)...)
	}
	if len(results) == 0 {
		where := ""
		if !r.site.InRepo {
			where = " (those that write to a project are looked for only in a repository)"
		}
		err = fmt.Errorf("no agent was detected%s; name one of: %s", where, strings.Join(Hosts(), ", "))
	}
	return results, errors.Join(err, r.Close())
}

// renewRules upgrades the rules that are installed already, at a scope or else at all of them.
func (r run) renewRules(scope Scope) (results []Result) {
	for _, h := range hosts.All {
		for _, s := range h.Sites(r.site) {
			if scope != "" && scope != Scope(s.Scope) || checkProject(s) != nil {
				continue
			}
			isAbsent := func(t target.Target) bool { return t.Inspect(r.Batch(s)).Path == "" }
			results = appendNews(results, r.apply(h, s, slices.DeleteFunc(h.At(s).Rules, isAbsent), target.Target.Install))
		}
	}
	return results
}

func checkInstall(h hosts.Host, s hostconfig.Site, rulesOnly bool) error {
	if rulesOnly && len(h.At(s).Rules) == 0 {
		return errors.New("it has no rules file of its own; use: `cymbal-hook install agents-md`")
	}
	return cmp.Or(h.Supports(s.Scope), checkProject(s))
}

func (r run) install(h hosts.Host, s hostconfig.Site, rulesOnly bool) Result {
	if err := checkInstall(h, s, rulesOnly); err != nil {
		return Result{Host: h.Name, Scope: Scope(s.Scope), Err: err}
	}
	setup := h.At(s).Wanted(rulesOnly)
	result := r.apply(h, s, setup.Targets(), target.Target.Install)
	if result.Err != nil {
		return result
	}
	if !rulesOnly {
		result.Messages = append(result.Messages, setup.Advice...)
	}
	if s.Scope == hostconfig.Project && s.InRepo {
		result.Messages = append(result.Messages, "project scope covers this repository only; commit the files to share them")
	}
	for _, p := range r.leftToDo(h, s, setup) {
		if p.Kind == target.Notice || p.Kind == target.Fine {
			result.Messages = append(result.Messages, p.String())
		} else {
			result.Steps = append(result.Steps, p.String())
		}
	}
	if len(result.Changes) > 0 {
		result.Steps = append(result.Steps, "start a new session of the agent; `cymbal-hook doctor` checks the whole set-up")
	}
	return result
}

// leftToDo returns the problems that remain after an install of the setup at s. Of the host's
// other scopes, only cymbal's own hooks count.
func (r run) leftToDo(h hosts.Host, s hostconfig.Site, setup hosts.Setup) (problems []target.Problem) {
	if state.FindCymbal() == "" {
		problems = append(problems, doctor.NoCymbal)
	}
	if s.Scope != hostconfig.User && !s.InRepo {
		problems = append(problems, target.Pending.At("", s.Root+" has no repository of its own", "run `git init`"))
	}
	for _, at := range h.Sites(r.site) {
		targets := h.At(at).Hooks
		if at == s {
			targets = setup.Targets()
		}
		for _, t := range targets {
			for _, p := range t.Inspect(r.Batch(at)).Problems {
				if p.Kind == target.Doubled {
					p.Fix = cmp.Or(p.Fix, fmt.Sprintf("delete it, or install at --scope %s too", at.Scope))
				}
				if p.Kind == target.Doubled || at == s {
					problems = append(problems, p)
				}
			}
		}
	}
	if len(setup.Hooks) > 0 {
		problems = slices.Concat(problems, hookProblems(s), h.At(s).Problems) // The install may have mended some.
	}
	return problems
}

// hookProblems returns what would keep any host's hooks at a site silent.
func hookProblems(s hostconfig.Site) (problems []target.Problem) {
	add := func(kind target.Kind, text, fix string) { problems = append(problems, kind.At("", text, fix)) }
	if c, _ := config.Load(s.Root); c.Mode == config.Off {
		add(target.Pending, "the hooks are off here, as set by "+c.ModeSource, c.ModeFix)
	}
	switch _, notOnPath := exec.LookPath(hookline.Name); {
	case strings.TrimSuffix(filepath.Base(s.Program()), ".exe") != hookline.Name:
		add(target.Notice, "warning: this binary isn't named cymbal-hook", "if it moves, the hooks won't find it on PATH")
	case s.Program() != hookline.Name:
	case s.Scope != hostconfig.Project:
		add(target.Pending, "warning: there is no lasting path to the binary (go run deletes its own), so the hooks look for cymbal-hook on PATH", "run `go install ./cmd/cymbal-hook`")
	case notOnPath != nil:
		add(target.Pending, "a project's hooks look for cymbal-hook on PATH, and it isn't there", "add its folder")
	}
	return problems
}
