package nudge

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
)

const (
	// With more uses than this, the list would be a long read itself.
	maxUses = 200
	// Cymbal prints this many calls of a name unless it is given a limit, and more implementers.
	usualLimit = 20
	// With a filter, it reads five times the limit, or 100 rows if that is more, and filters those.
	readAhead = 5
)

// listUses returns the refs or the impls that lists what a search matched, if the index has that.
func (f *Finding) listUses(places []Place) (Suggestion, Reason) {
	folders, ok := f.folders()
	if !ok {
		return Suggestion{}, UnsafePath
	}
	isListed := func(p Place) bool {
		return folders == nil || slices.ContainsFunc(folders, func(folder string) bool { return paths.Match("/"+strings.TrimSuffix(folder, "/**"), p.File) })
	}
	var firsts []Place
	limit := 0
	for _, t := range f.targets {
		all, matches := named(places, t.Name), t.matcher()
		listed := keep(all, isListed)
		matched := keep(listed, func(p Place) bool { return !p.Stub && f.project.covers(f.scope, p.File) && matches(p) })
		// If most of the list is other things of that name, it doesn't answer the search.
		if len(matched) > 0 && 2*len(matched) >= len(listed) && len(listed) <= maxUses && len(all) < MaxPlaces {
			firsts, limit = append(firsts, matched[0]), max(limit, len(listed), len(all)/readAhead+1)
		}
	}
	var flags []string
	for _, folder := range folders {
		flags = append(flags, "--path", folder)
	}
	if limit >= usualLimit {
		flags = append(flags, "--limit", strconv.Itoa(limit/50*50+50)) // with room for new ones
	}
	if f.Suggestion.Verb == VerbRefs {
		flags = append(flags, "--context", "0")
	}
	return fit(len(firsts), func(n int) Suggestion {
		s := f.Suggestion.confirmed(f.Suggestion.Verb, firsts[:n], nil)
		s.Args = slices.Concat(s.Names, flags)
		return s
	})
}

// folders returns the filters that keep cymbal to a search's paths, which are none if it
// looks at the whole repository. It fails if one may not be shown.
func (f *Finding) folders() (filters []string, ok bool) {
	for _, abs := range f.scope.paths {
		rel, _ := f.project.relative(abs)
		for paths.HasWildcard(rel) {
			rel = path.Dir(rel)
		}
		if rel == "" || rel == "." {
			return nil, true
		}
		if !f.project.mayShow(rel, f.scope.typed) || strings.ContainsAny(rel, "[]") { // which a filter reads as a glob
			return nil, false
		}
		if source.KindOf(rel) != source.Indexed {
			rel += "/**"
		}
		if !slices.Contains(filters, rel) {
			filters = append(filters, rel)
		}
	}
	return filters, true
}
