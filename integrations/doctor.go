package integrations

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A Level is how serious a [Finding] is.
type Level string

// The levels.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Failure Level = "failure"
)

// A Finding is the outcome of one of [Doctor]'s checks.
type Finding struct {
	Level Level  `json:"level"`
	Host  string `json:"host,omitempty"`
	Scope Scope  `json:"scope,omitempty"`
	Path  string `json:"path,omitempty"`
	Text  string `json:"text"`
	Fix   string `json:"fix,omitempty"`
}

// Doctor checks cymbal and every installation for the user and the project, running
// each hook as its host would. It writes nothing. Of opts it uses Dir and Program.
//
// A project's command is run only if it is the one that [Install] would write, since
// a cloned repository may hold anything.
func Doctor(opts Options) ([]Finding, error) {
	m, err := newMachine(opts)
	if err != nil {
		return nil, err
	}
	return withWorkspace(m, true, func(w *workspace) []Finding {
		findings := []Finding{{Level: OK, Text: "cymbal is installed", Path: w.receipt.FindCymbal()}}
		if findings[0].Path == "" {
			findings[0] = Finding{Level: Failure, Text: "cymbal is not on PATH, so the hooks are silent", Fix: installCymbal}
		}
		for _, h := range hosts() {
			for _, s := range m.sites(h) {
				// In the home folder, the project's files are the user's, which have been seen.
				if s.scope != Project || m.root != m.home || findings[len(findings)-1].Host != h.name {
					findings = append(findings, w.examine(h, s)...)
				}
			}
		}
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Host != "" }) {
			findings = append(findings, Finding{Level: Warning, Text: "no agent is wired to cymbal-hook", Fix: "run: cymbal-hook install"})
		}
		if findings[0].Level == OK {
			findings = append(findings, checkHeard(findings)...)
		}
		return append(findings, checkSettings(m)...)
	})
}

const hooksAnswer = "the hooks answer"

// examine checks one host at one scope.
func (w *workspace) examine(h host, s site) (findings []Finding) {
	for i, t := range h.allTargets(s) {
		reinstall := fmt.Sprintf("run: cymbal-hook install %s --scope %s", h.name, s.scope)
		if _, isRules := t.(rules); isRules && h.hooks != nil {
			reinstall += " --rules"
		}
		seen, err := t.inspect(w.drafts(s))
		if err != nil {
			seen.problems = append(seen.problems, problem{text: err.Error(), fix: "correct the file, then " + reinstall})
		}
		if len(seen.problems) == 0 && seen.path != "" {
			seen.problems = w.try(h, s, i, seen)
		}
		for _, p := range seen.problems {
			findings = append(findings, Finding{Failure, h.name, s.scope, p.path, p.text, cmp.Or(p.fix, reinstall)})
		}
		if len(seen.problems) == 0 && seen.path != "" {
			text := "it is current"
			if len(seen.probes) > 0 {
				text = hooksAnswer
			}
			findings = append(findings, Finding{OK, h.name, s.scope, seen.path, text, ""})
		}
	}
	if h.ignored != nil && strings.Contains(edit.Peek(h.ignored(s)), "cymbal search") {
		fix := fmt.Sprintf("delete it, and run: cymbal-hook install %s --scope %s --rules", h.name, s.scope)
		findings = append(findings, Finding{Failure, h.name, s.scope, h.ignored(s), "the host ignores this rules file", fix})
	}
	return findings
}

// try checks that a host's i-th target is what install would write, and then runs it.
func (w *workspace) try(h host, s site, i int, seen inspection) []problem {
	fail := func(text, fix string) []problem { return []problem{{seen.path, text, fix}} }
	if seen.program != "" {
		switch _, err := exec.LookPath(seen.program); {
		case err != nil && seen.program == bareName:
			return fail("the hooks run cymbal-hook, which is not on PATH", "add its folder to PATH")
		case err != nil:
			return fail("stale path: the hooks run "+seen.program+", which is gone", "")
		case s.scope == User: // the user may well have more than one copy
			s.program = seen.program
		}
	}
	d := w.drafts(s)
	if err := h.allTargets(s)[i].install(d); err != nil {
		return fail(err.Error(), "")
	}
	if d.changed() {
		return fail("it is stale: install would write something else", "")
	}
	for _, p := range seen.probes {
		if err := p.run(s.root); err != nil {
			return fail(fmt.Sprintf("the %s hook %v", p.name, err), "")
		}
	}
	return nil
}
