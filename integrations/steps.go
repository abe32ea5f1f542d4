package integrations

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/config"
)

const installCymbal = "install cymbal: see https://github.com/1broseidon/cymbal"

// nextSteps returns what the user still has to do after an install, given the problems
// in the files that it wrote.
func (w *workspace) nextSteps(h host, s site, rulesOnly bool, problems []problem) (steps []string) {
	if w.receipt.FindCymbal() == "" {
		steps = append(steps, "cymbal is not on PATH, and the hooks are silent without it; "+installCymbal)
	}
	if s.scope != User && !s.inRepo {
		steps = append(steps, s.root+" is not in a git repository, which cymbal needs; run `git init`")
	}
	problems = append(problems, w.olderHooks(h)...)
	if h.hooks != nil && !rulesOnly {
		if c, _ := config.Load(s.root); c.Mode == config.Off {
			steps = append(steps, "the hooks are off here, as set by "+c.ModeSource+"; "+c.ModeFix)
		}
		steps = append(steps, programSteps(s)...)
		problems = slices.Concat(problems, h.obstaclesAt(s), ask(h.needs, s))
	}
	for _, p := range problems {
		steps = append(steps, p.String())
	}
	if !rulesOnly {
		steps = append(steps, ask(h.steps, s)...)
	}
	return append(steps, "start a new session of the agent; `cymbal-hook doctor` checks the whole set-up")
}

// programSteps returns what it takes for the hooks to find the binary.
func programSteps(s site) []string {
	_, notOnPath := exec.LookPath(bareName)
	switch {
	case s.program != bareName:
	case s.scope != Project:
		return []string{"warning: this binary has no lasting path (go run deletes it), so the hooks look for cymbal-hook on PATH; run `go install ./cmd/cymbal-hook`"}
	case notOnPath != nil:
		return []string{"a project's hooks look for cymbal-hook on PATH, and it isn't there; add its folder"}
	}
	return nil
}

// olderHooks returns the hooks of cymbal's own that remain, at any scope.
func (w *workspace) olderHooks(h host) (problems []problem) {
	for _, s := range w.sites(h) {
		for _, t := range h.allTargets(s) {
			seen, _ := t.inspect(w.drafts(s)) // A broken file at another scope is for doctor to report.
			for _, p := range seen.older {
				p.fix = cmp.Or(p.fix, fmt.Sprintf("delete it, or install at --scope %s too", s.scope))
				problems = append(problems, p)
			}
		}
	}
	return problems
}

// advice returns what the user should know after an install.
func advice(h host, s site, rulesOnly bool) (notes []string) {
	if !rulesOnly {
		notes = ask(h.advice, s)
	}
	if isRenamed := strings.TrimSuffix(filepath.Base(s.program), ".exe") != bareName; isRenamed && h.hooks != nil && !rulesOnly {
		notes = append(notes, "warning: this binary isn't named cymbal-hook, so if it moves, the hooks won't find it on PATH")
	}
	switch {
	case s.scope == Project && s.inRepo:
		notes = append(notes, "project scope covers this repository only; commit the files to share them")
	case s.scope == Local && s.inRepo:
		notes = append(notes, "keep .claude/settings.local.json out of git: it has a path of this machine")
	}
	return notes
}
