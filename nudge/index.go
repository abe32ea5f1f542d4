package nudge

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// An Index knows a project's symbols. The one that runs cymbal is in package
// integrations/cymbal.
type Index interface {
	// Lookup returns what the cymbal command for verb would find for names, when run
	// in dir. For VerbShow only whole names count. Finding nothing is not an error.
	Lookup(ctx context.Context, dir string, verb Verb, names []string) ([]Place, error)
}

// A Place is one answer from an [Index].
type Place struct {
	// Name is the symbol that is defined, called or implemented there.
	Name string
	// Kind is what is there, such as "function", "call" or "implementer".
	Kind string
	// File is relative to the repository's root, with forward slashes.
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s %s at %s:%d", p.Kind, p.Name, p.File, p.Line) }

const (
	maxPlaces = 3
	pageSize  = 20 // how many places cymbal prints for a name
)

func countNamed(places []Place, name string) (n int) {
	for _, p := range places {
		if p.Name == name {
			n++
		}
	}
	return n
}

// check asks the index about a finding. Without an answer the verdict stands.
func (f Finding) check(ctx context.Context, index Index) (Suggestion, Reason) {
	s := f.Suggestion
	if index == nil || s.Verb == VerbOutline || s.Verb == VerbImporters {
		return s, f.Reason
	}
	places, err := index.Lookup(ctx, f.project.dir, s.Verb, slices.Clone(s.Names))
	if err != nil {
		return s, f.Reason
	}
	s.Names = nil
	var hits [][]Place // for each name that is known
	settled := f.Reason != Doubtful
	for _, name := range f.Suggestion.Names {
		// With a full page of namesakes, the one in s.File may be on the next.
		if own := f.answers(name, places); len(own) > 0 || s.File != "" && countNamed(places, name) >= pageSize {
			s.Names, hits = append(s.Names, name), append(hits, own)
			settled = settled || gradeOf(name) == upperCase
		}
	}
	if len(s.Names) == 0 || !settled {
		return Suggestion{}, NotInIndex
	}
	for round := range maxPlaces { // each name has its turn before any has a second
		for _, own := range hits {
			if round < len(own) && len(s.Places) < maxPlaces && isPlainPlace(own[round]) && !slices.Contains(s.Places, own[round]) {
				s.Places = append(s.Places, own[round])
			}
		}
	}
	return s, ""
}

// answers returns the places that are for one name. Only search matches loosely, and
// its loose matches count only if there is no exact one.
func (f Finding) answers(name string, places []Place) []Place {
	var exact, loose []Place
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	s := f.Suggestion
	for _, p := range places {
		switch {
		case s.File != "" && !strings.HasSuffix(f.project.resolve(f.project.root, s.File), "/"+p.File):
		case p.Name == name:
			exact = append(exact, p)
		case s.Verb == VerbSearch && gradeOf(name) != upperCase && strings.Contains(fold(p.Name), fold(name)):
			loose = append(loose, p)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return loose
}

// isPlainPlace reports whether a place is safe to show the model. A repository
// chooses its own file names, so one that could hold a sentence is left out.
func isPlainPlace(p Place) bool {
	isWord := func(s string, limit int) bool {
		return s != "" && len(s) <= limit && !strings.ContainsFunc(s, func(r rune) bool { return !isNameRune(r) && r != '.' })
	}
	return p.Line > 0 && isWord(p.Kind, 20) && isWord(p.Name, maxName) &&
		p.File != "" && isPlainPath(p.File) && !strings.Contains(p.File, " ")
}
