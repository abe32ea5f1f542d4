package nudge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// Ignore lists what a user wants no nudges for. Entries are [path.Match] patterns.
type Ignore struct {
	// Root is the folder that Paths are relative to. It defaults to the project's root.
	// What looks in another repository is left alone.
	Root string
	// Paths are read as in .gitignore: one without a slash matches at any depth.
	Paths []string
	Names []string
}

// maxIgnoreWork bounds the bytes of the patterns times the bytes that they are tried on.
const maxIgnoreWork = 20_000_000

// Apply returns the report without the ignored names. A search or a read that looks in
// an ignored path, or has no name left, gets the reason [Ignored].
func (ig Ignore) Apply(r Report) Report {
	r = r.clone()
	work := 0
	for f := range r.all() {
		if _, inRoot := paths.Below(ig.top(f).root, f.project.root); f.Suggestion.Verb == "" || f.Repository != "" && !inRoot {
			continue
		}
		looked := ig.pathsOf(f)
		if work += size(ig.Paths)*size(looked) + size(ig.Names)*size(f.Suggestion.Names); work > maxIgnoreWork {
			f.silence(TooLarge)
			continue
		}
		targets := slices.DeleteFunc(slices.Clone(f.targets), func(t target) bool {
			return slices.ContainsFunc(ig.Names, func(glob string) bool { return paths.MatchName(glob, t.Name) })
		})
		if len(targets) == 0 && len(f.targets) > 0 || slices.ContainsFunc(looked, ig.hasPath) {
			f.silence(Ignored)
		} else if len(targets) < len(f.targets) {
			f.Reason = cmp.Or(f.setTargets(targets), doubt(targets))
		}
	}
	return r
}

func (ig Ignore) hasPath(rel string) bool {
	return slices.ContainsFunc(ig.Paths, func(glob string) bool { return paths.Match(glob, rel) })
}

// top returns a project whose root is the folder that Paths are relative to.
func (ig Ignore) top(f *Finding) project {
	if ig.Root == "" {
		return f.project
	}
	return newProject(Call{Dir: ig.Root})
}

// pathsOf returns where a finding looks, relative to the root.
func (ig Ignore) pathsOf(f *Finding) (looked []string) {
	top := ig.top(f)
	for _, name := range slices.Concat(f.scope.paths, f.scope.globs, f.scope.fileGlobs) {
		if rel, inside := top.relative(f.project.resolve(f.scope.dir, name)); inside && !strings.HasPrefix(name, "!") {
			looked = append(looked, rel)
		}
	}
	return looked
}

func size(texts []string) (bytes int) {
	for _, text := range texts {
		bytes += len(text) + 1
	}
	return bytes
}
