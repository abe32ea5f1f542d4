package integrations

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hosts"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

// Uninstall takes cymbal-hook out of the named hosts. Without a scope it removes
// what [Install] puts in without one, with or without [Options.Rules]. Removing the
// last installation also deletes the state folder.
func Uninstall(opts Options, names ...string) (results []Result, err error) {
	if len(names) == 0 {
		return nil, fmt.Errorf("give --all, or name one of: %s", strings.Join(Hosts(), ", "))
	}
	r, err := begin(opts, names)
	if err != nil {
		return nil, err
	}
	r.Purge = len(r.Receipt.Files) > 0
	for _, h := range r.hosts {
		results = append(results, r.uninstall(h, opts.Scope)...)
	}
	r.ForgetVanished(r.site.Home)
	return results, r.Close()
}

// uninstall removes one host, and says at which other scopes it remains.
func (r run) uninstall(h hosts.Host, scope Scope) []Result {
	s := r.siteFor(h, scope, false)
	if err := cmp.Or(h.Supports(s.Scope), checkProject(s)); err != nil {
		return []Result{{Host: h.Name, Scope: Scope(s.Scope), Err: err}}
	}
	results := []Result{r.apply(h, s, h.At(s).Targets(), target.Target.Remove)}
	if forRules := r.siteFor(h, scope, true); forRules != s {
		results = appendNews(results, r.apply(h, forRules, h.At(forRules).Rules, target.Target.Remove))
	}
	last := &results[len(results)-1]
	for _, s := range h.Sites(r.site) {
		j := r.Batch(s) // It is never committed.
		for _, t := range h.At(s).Targets() {
			t.Remove(j)
		}
		if last.Err == nil && j.Err() == nil && j.Changed() && checkProject(s) == nil {
			last.Messages = append(last.Messages, fmt.Sprintf("it is still installed at %s scope; to remove that, add --scope %[1]s", s.Scope))
		}
	}
	return results
}

// UninstallAll takes cymbal-hook out of every host, at the given scope or else at all
// of them. It also returns the files in other projects that are still installed.
func UninstallAll(opts Options) (results []Result, elsewhere []string, err error) {
	r, err := begin(opts, nil)
	if err != nil {
		return nil, nil, err
	}
	r.Purge = true
	for _, h := range hosts.All {
		for _, s := range h.Sites(r.site) {
			if opts.Scope == "" || opts.Scope == Scope(s.Scope) && checkProject(s) == nil {
				results = appendNews(results, r.apply(h, s, h.At(s).Targets(), target.Target.Remove))
			}
		}
	}
	if !opts.DryRun && opts.Scope == "" {
		elsewhere = r.ForgetVanished(r.site.Home, r.site.Root)
	}
	return results, elsewhere, r.Close()
}

// appendNews appends a result, unless nothing happened.
func appendNews(results []Result, r Result) []Result {
	if len(r.Changes)+len(r.Messages) == 0 && r.Err == nil {
		return results
	}
	return append(results, r)
}
