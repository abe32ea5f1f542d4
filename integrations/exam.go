package integrations

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// An exam is what doctor has learnt of one host.
type exam struct {
	host     host
	findings []Finding
	answers  bool     // a hook answered a probe
	hooked   site     // the first one that has hooks, if any does
	files    []string // those that have been reported on
}

func (w *workspace) examine(h host) exam {
	x := exam{host: h}
	sites := w.sites(h)
	if main, linked := w.inMainCheckout(); linked && h.readsMainCheckout {
		sites = append(sites, main)
	}
	for _, s := range sites {
		// In the home folder a project's files may be the user's, which were seen first.
		seenBefore := slices.Clone(x.files)
		for _, t := range h.allTargets(s) {
			seen, err := t.inspect(w.drafts(s))
			if seen.path == "" || !slices.Contains(seenBefore, seen.path) {
				x.examineTarget(s, t, seen, err)
			}
		}
		if h.ignored != nil && strings.Contains(edit.Peek(h.ignored(s)), "cymbal show") {
			fix := fmt.Sprintf("delete it, and run `cymbal-hook install %s --scope %s --rules`", h.name, s.scope)
			x.report(Failure, s, problem{h.ignored(s), "the host ignores this rules file", fix})
		}
	}
	if h.plugin != nil {
		if path := h.plugin(w.at(User)); path != "" {
			x.examinePlugin(w.at(User), path)
		}
	}
	if x.hooked.scope != "" {
		for _, p := range ask(h.needs, x.hooked) {
			x.report(Warning, x.hooked, p)
		}
	}
	return x
}

func (x *exam) report(level Level, s site, p problem) {
	again := slices.ContainsFunc(x.findings, func(f Finding) bool { return f.Path == p.path && f.Text == p.text })
	if !again {
		x.findings = append(x.findings, Finding{level, x.host.name, s.scope, p.path, p.text, p.fix})
	}
}

func (x *exam) examineTarget(s site, t target, seen inspection, err error) {
	reinstall := fmt.Sprintf("cymbal-hook install %s --scope %s", x.host.name, s.scope)
	if _, isRules := t.(rules); isRules && x.host.hooks != nil {
		reinstall += " --rules"
	} else if !isRules && seen.path != "" {
		x.hooked = cmp.Or(x.hooked, s)
		seen.problems = append(seen.problems, x.host.obstaclesAt(s)...)
	}
	if reinstall = "run `" + reinstall + "`"; s.worktree != "" {
		reinstall += " in the main checkout, " + s.root
	}
	if err != nil {
		seen.problems = append(seen.problems, problem{text: err.Error(), fix: "correct the file, then " + reinstall})
	}
	if len(seen.problems) == 0 {
		s.try(&seen)
	}
	if seen.path != "" && len(seen.problems) == 0 && (len(seen.probes) > 0 || len(seen.warnings) == 0) {
		verdict := "it is current"
		if len(seen.probes) > 0 {
			verdict, x.answers = "the hooks answer", true
		} else if len(seen.kept) > 0 {
			verdict = "it is installed"
		}
		x.report(OK, s, problem{path: seen.path, text: strings.Join(append([]string{verdict}, seen.kept...), "; ")})
	}
	for _, p := range slices.Concat(seen.older, seen.problems) {
		x.report(Failure, s, problem{p.path, p.text, cmp.Or(p.fix, reinstall)})
	}
	for _, p := range seen.warnings {
		x.report(Warning, s, problem{p.path, p.text, cmp.Or(p.fix, reinstall)})
	}
	x.files = append(x.files, seen.path)
}

// examinePlugin reports our marketplace plugin, whose hooks run the name on PATH.
func (x *exam) examinePlugin(s site, path string) {
	if _, err := s.lookPath(bareName); err != nil {
		x.report(Failure, s, problem{path, "the plugin runs cymbal-hook, which is not on PATH", "add its folder to PATH"})
		return
	}
	x.hooked = cmp.Or(x.hooked, s)
	obstacles := x.host.obstaclesAt(s)
	for _, p := range obstacles {
		x.report(Failure, s, p)
	}
	if len(obstacles) == 0 {
		x.report(OK, s, problem{path: path, text: "the plugin is installed"})
	}
}

// try runs a target's probes, and adds the first failure to the inspection.
func (s site) try(seen *inspection) {
	for _, p := range seen.probes {
		if !s.settleProgram(seen, &p.command) {
			return
		}
		if err := p.run(s); err != nil {
			seen.fail(fmt.Sprintf("the %s hook %v", p.Name, err), s.fixForFailed(p.command))
			return
		}
	}
}

// fixForFailed returns the fix for a command that fails its probe, or "" if installing
// again gives it this binary.
func (s site) fixForFailed(c command) string {
	onPath, _ := s.lookPath(bareName)
	if c.program != bareName || s.program != bareName || sameFile(onPath, s.self) {
		return ""
	}
	return "the hooks run " + onPath + ", which is another copy of cymbal-hook; upgrade it, or put this one before it on PATH"
}

// settleProgram reports whether a command can be tried, and if not adds the reason to
// the inspection. Where the line would fall back to PATH, so does the command.
func (s site) settleProgram(seen *inspection, c *command) bool {
	_, notOnPath := s.lookPath(bareName)
	_, gone := exec.LookPath(c.path())
	switch {
	case c.program == bareName && notOnPath != nil && gone == nil:
		seen.fail("the cymbal-hook on PATH is in this project, so doctor doesn't run it", "install it outside the project")
	case c.program == bareName && notOnPath != nil:
		seen.fail("the hooks run cymbal-hook, which is not on PATH", "add its folder to PATH")
	case c.program == bareName:
	case gone != nil && filepath.IsAbs(c.path()) && c.fallsBack() && notOnPath == nil:
		seen.warn("stale path: the hooks run "+c.path()+", which is gone, and fall back to the cymbal-hook on PATH", "")
		c.program = bareName
	case gone != nil && filepath.IsAbs(c.path()):
		seen.fail("stale path: the hooks run "+c.path()+", which is gone", "")
	case !s.mayRun(c.path(), seen.path):
		seen.fail("it is stale: the hooks run "+c.path()+", which the project may have chosen, so doctor doesn't run it", "")
	}
	return len(seen.problems) == 0
}
