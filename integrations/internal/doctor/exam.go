// Package doctor examines a host's installations, and tries their hooks as the host would.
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
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// An Exam is what has been learnt of one host.
type Exam struct {
	Findings []Finding
	Answers  bool // a hook answered a probe

	host  hosts.Host
	trust Trust
}

// A Finding is a problem at a scope, or with OK set a target that works.
type Finding struct {
	target.Problem
	Scope hostconfig.Scope
	OK    bool
}

// Examine looks at a host at every scope.
func Examine(w *draft.Workspace, here target.Site, h hosts.Host) Exam {
	x := Exam{host: h, trust: Trust(here)}
	sites := h.Sites(here)
	if main := here.At(hostconfig.Project); h.At(main).MainCheckout != "" {
		main.Root = h.At(main).MainCheckout
		sites = append(sites, main)
	}
	for _, s := range sites {
		setup := h.At(s)
		for _, t := range setup.Hooks {
			x.examine(s.Job(w), t, "", setup.Problems)
		}
		for _, t := range setup.Rules {
			x.examine(s.Job(w), t, " --rules", nil)
		}
		for _, path := range setup.Ignored {
			if hostconfig.HoldsPrimer(edit.Peek(path)) {
				x.report(s, false, target.Broken.At(path, "the host ignores this rules file", "take the primer out of it, and "+x.reinstall(s, " --rules")))
			}
		}
		if setup.Plugin != "" && s.Scope == hostconfig.User {
			x.examinePlugin(s, setup)
		}
	}
	return x
}

// report adds what isn't there already. In the home folder, a project's files are the user's.
func (x *Exam) report(s target.Site, ok bool, problems ...target.Problem) {
	for _, p := range problems {
		if !slices.ContainsFunc(x.Findings, func(f Finding) bool { return f.Path == p.Path && f.Text == p.Text }) {
			x.Findings = append(x.Findings, Finding{p, s.Scope, ok})
		}
	}
}

// reinstall returns the fix for a problem that has none of its own.
func (x *Exam) reinstall(s target.Site, flag string) string {
	if x.host.Takes == hosts.RulesOnly {
		flag = ""
	}
	fix := fmt.Sprintf("run `cymbal-hook install %s --scope %s%s`", x.host.Name, s.Scope, flag)
	if s.Root != x.trust.Root {
		fix += " in the main checkout, " + s.Root
	}
	return fix
}

// examine reports on one target, and if it is installed on the host's problems too.
func (x *Exam) examine(j target.Job, t target.Target, flag string, hostProblems []target.Problem) {
	var seen target.Inspection
	if err := t.Inspect(j, &seen); err != nil {
		seen.Problems = append(seen.Problems, target.Broken.At("", err.Error(), "correct the file, then "+x.reinstall(j.Site, flag)))
	}
	if seen.Path != "" {
		seen.Problems = append(seen.Problems, hostProblems...)
	}
	for _, p := range seen.Probes {
		if !seen.IsBroken() {
			x.trust.try(j.Site, p, &seen)
		}
	}
	verdict := "it is current"
	switch {
	case seen.Path == "" || seen.IsBroken():
		verdict = ""
	case len(seen.Probes) > 0:
		verdict, x.Answers = "the hooks answer", true
	case slices.ContainsFunc(seen.Problems, func(p target.Problem) bool { return p.Path == seen.Path }):
		verdict = ""
	case len(seen.Kept) > 0:
		verdict = "it is installed"
	}
	if verdict != "" {
		x.report(j.Site, true, target.Problem{Path: seen.Path, Text: strings.Join(append([]string{verdict}, seen.Kept...), "; ")})
	}
	for _, p := range seen.Problems {
		p.Fix = cmp.Or(p.Fix, x.reinstall(j.Site, flag))
		x.report(j.Site, false, p)
	}
}

// examinePlugin reports our marketplace plugin, whose hooks run the name on PATH.
func (x *Exam) examinePlugin(s target.Site, setup hosts.Setup) {
	seen := target.Inspection{Path: setup.Plugin, Problems: setup.Problems}
	if x.trust.lookPath(hookline.Name) == "" {
		seen.Add(target.Broken, "the plugin runs cymbal-hook, which is not on PATH", "add its folder to PATH")
	}
	if !seen.IsBroken() {
		x.report(s, true, target.Problem{Path: seen.Path, Text: "the plugin is installed"})
	}
	x.report(s, false, seen.Problems...)
}

// SecondPrimers returns the rules files that give the agent a primer besides ours: cymbal's
// own, the policy from its guide, or a pasted one of ours beside our block.
func SecondPrimers(s hostconfig.Site) (paths []string) {
	const (
		projects = "AGENT*.md CONVENTIONS.md GEMINI.md QWEN.md .github/copilot-instructions.md .*rules .*cymbal*.md .*/rules/* .clinerules/*"
		users    = ".gemini/GEMINI.md .qwen/QWEN.md .config/*/AGENTS.md .copilot/*.md .codeium/*/memories/*.md .*cymbal*.md .*/rules/*"
	)
	candidates := slices.Concat(s.Glob(s.Root, projects), s.Glob(s.Home, users), s.RulesFiles("claude-code"), s.RulesFiles("codex"))
	for _, path := range slices.Sorted(slices.Values(candidates)) {
		text := edit.Peek(path)
		block, _ := edit.FindBlock(text)
		hasSecond := strings.Contains(text, "This project is indexed by cymbal") || strings.Contains(text, "Use `cymbal` CLI for code navigation") ||
			len(block.Owners) > 0 && hostconfig.PastedPrimer(block.Outside()).Primer
		if hasSecond && !slices.ContainsFunc(paths, func(seen string) bool { return hostconfig.SameFile(seen, path) }) {
			paths = append(paths, path)
		}
	}
	return paths
}
