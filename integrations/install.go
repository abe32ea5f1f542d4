package integrations

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func (w *workspace) install(h host, opts Options) Result {
	s := w.at(cmp.Or(opts.Scope, h.defaultScope(opts.Rules)))
	s.allow = opts.Allow
	r := Result{Host: h.name, Scope: s.scope}
	if r.Err = h.supports(s.scope, opts.Rules); r.Err != nil {
		return r
	}
	d, targets := w.drafts(s), h.targets(s, opts.Rules)
	for _, t := range targets {
		if r.Err = t.install(d); r.Err != nil {
			return r
		}
	}
	for _, t := range targets {
		seen, _ := t.inspect(d) // the draft was just parsed
		for _, p := range slices.Concat(seen.problems, seen.warnings) {
			d.note("%s: %s; %s", p.path, p.text, p.fix)
		}
		for _, edit := range seen.kept {
			d.note("%s: %s", seen.path, edit)
		}
	}
	if r.Changes, r.Err = w.commit(d); r.Err != nil {
		return r
	}
	r.Notes = d.notes
	r.Notes = append(r.Notes, w.olderHooks(h)...)
	if h.advice != nil && !opts.Rules {
		r.Notes = append(r.Notes, h.advice(s)...)
	}
	r.Notes = append(r.Notes, w.advice(s, h.hooks != nil && !opts.Rules)...)
	return r
}

// olderHooks points out the hooks of cymbal's own that remain, at any scope.
func (w *workspace) olderHooks(h host) (notes []string) {
	for _, s := range w.sites(h) {
		for _, t := range h.allTargets(s) {
			seen, _ := t.inspect(w.drafts(s))
			for _, p := range seen.older {
				fix := cmp.Or(p.fix, fmt.Sprintf("delete it, or install at --scope %s too", s.scope))
				notes = append(notes, fmt.Sprintf("%s: %s; %s", p.path, p.text, fix))
			}
		}
	}
	return notes
}

// advice returns the notes that hold for any host.
func (w *workspace) advice(s site, runsProgram bool) (notes []string) {
	_, notOnPath := exec.LookPath(bareName)
	switch {
	case !runsProgram:
	case strings.TrimSuffix(filepath.Base(s.program), ".exe") != bareName:
		notes = append(notes, "warning: this binary isn't named cymbal-hook, so only it can recognise these hooks; uninstall, rename it, and install again")
	case s.program != bareName:
	case s.scope != Project:
		notes = append(notes, "warning: this binary has no lasting path (go run deletes it), so the hooks look for cymbal-hook on PATH; run: go install ./cmd/cymbal-hook")
	case notOnPath != nil:
		notes = append(notes, "a project's hooks look for cymbal-hook on PATH, and it isn't there; add its folder")
	}
	switch {
	case s.scope == Project && s.inRepo:
		notes = append(notes, "project scope covers this repository only; commit the files to share them")
	case s.scope == Local && s.inRepo:
		notes = append(notes, "keep .claude/settings.local.json out of git: it has a path of this machine")
	case s.scope != User:
		notes = append(notes, fmt.Sprintf("%s is not in a git repository, which cymbal needs; run: git init", s.root))
	}
	if w.receipt.FindCymbal() == "" {
		notes = append(notes, "cymbal is not on PATH, and the hooks are silent without it; "+installCymbal)
	}
	return notes
}

const installCymbal = "install cymbal: see https://github.com/1broseidon/cymbal"

func (w *workspace) uninstall(h host, s site, targets []target) Result {
	r, d := Result{Host: h.name, Scope: s.scope}, w.drafts(s)
	for _, t := range targets {
		if r.Err = t.remove(d); r.Err != nil {
			return r
		}
	}
	r.Changes, r.Err = w.commit(d)
	r.Notes = d.notes
	return r
}

// uninstallNamed removes one host, and says at which other scopes it remains.
func (w *workspace) uninstallNamed(h host, scope Scope) []Result {
	s := w.at(cmp.Or(scope, h.defaultScope(false)))
	if err := h.supports(s.scope, false); err != nil {
		return []Result{{Host: h.name, Scope: s.scope, Err: err}}
	}
	results := []Result{w.uninstall(h, s, h.allTargets(s))}
	if scope == "" && h.rulesOptional {
		s := w.at(h.defaultScope(true))
		if r := w.uninstall(h, s, h.rules(s)); r.isNews() {
			results = append(results, r)
		}
	}
	last := &results[len(results)-1]
	for _, s := range w.sites(h) {
		if last.Err == nil && slices.ContainsFunc(h.allTargets(s), w.drafts(s).canRemove) {
			last.Notes = append(last.Notes, fmt.Sprintf("it is still installed at %s scope; to remove that, add --scope %[1]s", s.scope))
		}
	}
	return results
}
