package nudge

import (
	"path"
	"slices"
	"strings"
)

// Ignore lists what a user wants no nudges for. Entries are [path.Match] patterns.
type Ignore struct {
	// Root is the folder that Paths are relative to. It defaults to the call's.
	Root string
	// Paths are read as in .gitignore: one without a slash matches at any depth.
	Paths []string
	Names []string
}

// Apply returns the report without the ignored names. A search that looks in an
// ignored path, or has no name left, gets the reason [Ignored].
func (ig Ignore) Apply(r Report) Report {
	r.Findings = slices.Clone(r.Findings)
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Suggestion.Verb == "" {
			continue
		}
		names := slices.DeleteFunc(slices.Clone(f.Suggestion.Names), func(name string) bool {
			return slices.ContainsFunc(ig.Names, func(pattern string) bool { return matches(pattern, name) })
		})
		if len(names) == 0 && len(f.Suggestion.Names) > 0 || ig.covers(f) {
			f.Reason, f.Suggestion = Ignored, Suggestion{}
		} else {
			f.Suggestion.Names = names
		}
	}
	return r
}

func (ig Ignore) covers(f *Finding) bool {
	dir, top := f.project.resolve(f.project.workdir, f.Search.Dir), f.project
	if ig.Root != "" {
		top = newProject(Call{Dir: ig.Root})
	}
	for _, name := range slices.Concat(f.Search.places(), f.Search.Globs, fileGlobs(&f.Search)) {
		rel, inside := top.relative(f.project.resolve(dir, name))
		if inside && !strings.HasPrefix(name, "!") && slices.ContainsFunc(ig.Paths, func(pattern string) bool { return within(pattern, rel) }) {
			return true
		}
	}
	return false
}

// within reports whether pattern matches rel, or a folder above it.
func within(pattern, rel string) bool {
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	// reached[i] says that the pattern so far can match the first i elements.
	elements := strings.Split(rel, "/")
	reached := append([]bool{true}, make([]bool, len(elements))...)
	for part := range strings.SplitSeq(strings.TrimPrefix(path.Clean(pattern), "/"), "/") {
		next := make([]bool, len(reached))
		for i := range next {
			if part == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else {
				next[i] = i > 0 && reached[i-1] && matches(part, elements[i-1])
			}
		}
		reached = next
	}
	return rel != "" && slices.Contains(reached, true)
}

func matches(pattern, name string) bool {
	ok, _ := path.Match(pattern, name) // a bad pattern matches nothing
	return ok
}
