package integrations

import (
	"cmp"
	"fmt"
	"slices"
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
	var problems []problem
	for _, t := range targets {
		seen, _ := t.inspect(d) // The draft has just been parsed without an error.
		problems = append(problems, seen.problems...)
		for _, p := range seen.warnings {
			d.note("%s", p)
		}
		for _, edit := range seen.kept {
			d.note("%s: %s", seen.path, edit)
		}
	}
	if r.Changes, r.Err = w.commit(d); r.Err != nil {
		return r
	}
	r.Steps, r.Notes = w.nextSteps(h, s, opts.Rules, problems), d.notes
	r.Notes = slices.Concat(r.Notes, advice(h, s, opts.Rules), r.Steps)
	return r
}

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
