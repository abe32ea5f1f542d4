package nudge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// Ignore lists what a user wants no notes for. Entries are [path.Match] patterns.
type Ignore struct {
	// Paths start at the project's root. As in .gitignore, one without a slash matches at
	// any depth.
	Paths []string
	Names []string
}

// maxIgnoreWork bounds the bytes of the patterns times the bytes that they are tried on.
const maxIgnoreWork = 2_000_000

// Apply returns the verdict without the ignored names. If it looks in an ignored path, or
// has no name left, it gets the reason [Ignored]. No note on it will point into such a path.
func (ig Ignore) Apply(v Verdict) Verdict {
	if !v.InSource {
		return v
	}
	var looked []string
	for _, name := range slices.Concat(v.scope.paths, v.scope.globs, v.scope.fileGlobs) {
		if rel, inside := v.project.relative(v.project.resolve(v.scope.dir, name)); inside && !strings.HasPrefix(name, "!") {
			looked = append(looked, rel)
		}
	}
	if size(ig.Paths)*size(looked)+size(ig.Names)*size(v.Suggestion.Names) > maxIgnoreWork {
		return Verdict{Reason: TooLarge}
	}
	v.ignored = ig.Paths
	targets := keep(v.targets, func(t target) bool {
		return !slices.ContainsFunc(ig.Names, func(glob string) bool { return paths.MatchName(glob, t.Name) })
	})
	switch {
	case len(targets) == 0 && len(v.targets) > 0, slices.ContainsFunc(looked, v.ignores):
		return Verdict{Reason: Ignored}
	case len(targets) < len(v.targets):
		v.Reason = cmp.Or(v.setTargets(targets), doubt(targets))
	}
	return v
}

// ignores reports whether a path from the root of the verdict's repository is ignored.
func (v *Verdict) ignores(rel string) bool {
	return slices.ContainsFunc(v.ignored, func(glob string) bool { return paths.Match(glob, rel) })
}

func size(texts []string) int { return len(strings.Join(texts, " ")) }
