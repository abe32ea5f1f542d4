// Package doctor examines the installations and the settings, and tries each hook as its host would.
//
// A cloned repository may hold anything. So it never runs a line from a file, and starts
// only the binary that is running and programs that the project had no say in.
package doctor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hosts"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A Finding is the outcome of one check. Only those on an installation have a scope.
type Finding struct {
	target.Problem
	Host  string
	Scope hostconfig.Scope
}

// NoCymbal is the problem that cymbal isn't installed.
var NoCymbal = target.Pending.At("", "cymbal is not on PATH, so the hooks give the budget without it", "install cymbal: see https://github.com/1broseidon/cymbal")

// An exam is what has been learnt so far.
type exam struct {
	Launcher
	findings  []Finding
	answering []string // the hosts whose hooks answered a probe
}

// Examine runs every check, for the user and the site's project.
func Examine(w *draft.Workspace, here hostconfig.Site) []Finding {
	x := exam{Launcher: Launcher{here}}
	if path := state.FindCymbal(); path != "" {
		x.add("", fine(path, "cymbal is installed"))
	} else {
		x.add("", NoCymbal)
	}
	for _, h := range hosts.All {
		x.checkHost(w, h)
	}
	if len(x.findings) == 1 {
		x.add("", target.Pending.At("", "no agent is wired to cymbal-hook", "run `cymbal-hook install --allow`"))
	} else {
		x.checkSecondPrimers()
	}
	x.checkLastRuns(w.Cymbal != "")
	x.checkEngine()
	x.checkSettings()
	return x.findings
}

func fine(path, text string) target.Problem { return target.Fine.At(path, text, "") }

func (x *exam) add(host string, p target.Problem) {
	x.findings = append(x.findings, Finding{Problem: p, Host: host})
}

// checkHost looks at a host at every scope.
func (x *exam) checkHost(w *draft.Workspace, h hosts.Host) {
	sites := h.Sites(x.Site)
	if main := x.At(hostconfig.Project); h.At(main).MainCheckout != "" {
		main.Root = h.At(main).MainCheckout
		sites = append(sites, main)
	}
	for _, s := range sites {
		setup := h.At(s)
		rulesFix := x.reinstall(h, s, "")
		for _, t := range setup.Hooks {
			x.checkTarget(h, w.Batch(s), t, x.reinstall(h, s, ""), setup.Problems)
			rulesFix = x.reinstall(h, s, " --rules")
		}
		for _, t := range setup.Rules {
			x.checkTarget(h, w.Batch(s), t, rulesFix, nil)
		}
		for _, path := range setup.Ignored {
			if hostconfig.HoldsPrimer(disk.Peek(path)) {
				x.report(h, s, target.Broken.At(path, "the host ignores this rules file", "take the primer out of it, and "+rulesFix))
			}
		}
		if setup.Plugin != "" && s.Scope == hostconfig.User {
			x.checkPlugin(h, s, setup)
		}
	}
}

// report adds what isn't there already. In the home folder, a project's files are the user's.
func (x *exam) report(h hosts.Host, s hostconfig.Site, problems ...target.Problem) {
	for _, p := range problems {
		if !slices.ContainsFunc(x.findings, func(f Finding) bool { return f.Host == h.Name && f.Path == p.Path && f.Text == p.Text }) {
			x.findings = append(x.findings, Finding{Problem: p, Host: h.Name, Scope: s.Scope})
		}
	}
}

// reinstall returns the fix for a problem that has none of its own.
func (x *exam) reinstall(h hosts.Host, s hostconfig.Site, flag string) string {
	fix := fmt.Sprintf("run `cymbal-hook install %s --scope %s%s`", h.Name, s.Scope, flag)
	if s.Root != x.Root {
		fix += " in the main checkout, " + s.Root
	}
	return fix
}

// checkTarget reports on one target, and if it is installed on the host's problems too.
func (x *exam) checkTarget(h hosts.Host, j target.Job, t target.Target, reinstall string, hostProblems []target.Problem) {
	seen := t.Inspect(j)
	if j.Err() != nil {
		seen.Problems = append(seen.Problems, target.Broken.At("", j.Err().Error(), "correct the file, then "+reinstall))
	}
	if seen.Path != "" {
		seen.Problems = append(seen.Problems, hostProblems...)
	}
	for _, p := range seen.Probes {
		if !seen.IsBroken() {
			x.try(j.Site, p, &seen)
		}
	}
	switch {
	case seen.Path == "" || seen.IsBroken():
	case len(seen.Probes) > 0:
		x.report(h, j.Site, fine(seen.Path, "the hooks answer"))
		x.answering = slices.Compact(append(x.answering, h.Name))
	case !slices.ContainsFunc(seen.Problems, func(p target.Problem) bool { return p.Path == seen.Path }):
		x.report(h, j.Site, fine(seen.Path, "it is current"))
	}
	for _, p := range seen.Problems {
		if p.Kind != target.Fine {
			p.Fix = cmp.Or(p.Fix, reinstall)
		}
		x.report(h, j.Site, p)
	}
}

// checkPlugin reports our marketplace plugin, whose hooks run the name on PATH.
func (x *exam) checkPlugin(h hosts.Host, s hostconfig.Site, setup hosts.Setup) {
	seen := target.Inspection{Path: setup.Plugin, Problems: setup.Problems}
	if x.lookPath(hookline.Name) == "" {
		seen.Add(target.Broken, "the plugin runs cymbal-hook, which is not on PATH", "add its folder to PATH")
	}
	if !seen.IsBroken() {
		x.report(h, s, fine(seen.Path, "the plugin is installed"))
	}
	x.report(h, s, seen.Problems...)
}

// checkLastRuns reports the hooks that answer doctor, but that their hosts don't run, or run without cymbal.
func (x *exam) checkLastRuns(hasCymbal bool) {
	stats, _ := state.StatsFile.Read() // Without it, none has been heard from.
	var unheard []string
	for _, host := range x.answering {
		if s, heard := stats[host]; !heard {
			unheard = append(unheard, host)
		} else if s.CymbalMissing && hasCymbal {
			x.add(host, target.Notice.At("", "its hook didn't find cymbal when it last ran",
				"if this stays, run `cymbal-hook install "+host+"` again, which records where cymbal is"))
		}
	}
	const fix = "this is expected until you start a new session in a repository; if it stays, see that the host trusts its hooks"
	if len(unheard) == 1 {
		x.add(unheard[0], target.Notice.At("", "its hook has never been heard from", fix))
	} else if len(unheard) > 1 { // After a fresh install that is every host, so they share one finding.
		x.add("", target.Notice.At("", "these hosts' hooks have never been heard from: "+strings.Join(unheard, ", "), fix))
	}
}

// checkSecondPrimers reports the rules files that give the agent a primer besides ours: cymbal's
// own, the policy from its guide, or a pasted one of ours beside our block.
func (x *exam) checkSecondPrimers() {
	const (
		projects = "AGENT*.md CONVENTIONS.md GEMINI.md QWEN.md .github/copilot-instructions.md .*rules .*cymbal*.md .*/rules/* .clinerules/*"
		users    = ".gemini/GEMINI.md .qwen/QWEN.md .config/*/AGENTS.md .copilot/*.md .codeium/*/memories/*.md .*cymbal*.md .*/rules/*"
	)
	candidates := slices.Concat(x.Glob(x.Root, projects), x.Glob(x.Home, users), x.RulesFiles("claude-code"), x.RulesFiles("codex"))
	for _, path := range slices.Sorted(slices.Values(candidates)) {
		text := disk.Peek(path)
		block, _ := edit.FindBlock(text)
		hasSecond := strings.Contains(text, "This project is indexed by cymbal") || strings.Contains(text, "Use `cymbal` CLI for code navigation") ||
			len(block.Owners) > 0 && hostconfig.PastedPrimer(block.Outside()).Primer
		isReported := func(f Finding) bool { return f.Host == "" && disk.SameFile(f.Path, path) }
		if hasSecond && !slices.ContainsFunc(x.findings, isReported) {
			x.add("", target.Notice.At(path, "a second primer is pasted here, so the agent reads two", "delete that passage"))
		}
	}
}
