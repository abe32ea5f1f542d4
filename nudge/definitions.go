package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
)

// Asked for a definition of one of these kinds by name, cymbal prints only maxTypeLength lines.
const typeKinds wordlist.List = "class struct type interface trait enum object mixin extension"

const maxTypeLength = 60

// maxRivals is how many files may have an equally likely namesake. With more, as for a
// method that every class has, the first is probably not the one that the agent wants.
const maxRivals = 5

// showDefinitions returns the show that prints the definitions that a search meant.
func (f *Finding) showDefinitions(places []Place) (Suggestion, Reason) {
	var chosen, long []Place
	var operands []string
	for _, t := range f.targets {
		namesakes := named(places, t.Name)
		p, ok := f.meant(t, namesakes)
		if ok && p.length() > longRead {
			long = append(long, p)
		} else if operand := f.showOperand(p, namesakes); ok && operand != "" {
			chosen, operands = append(chosen, p), append(operands, operand)
		}
	}
	if len(chosen) == 0 && len(long) > 0 {
		return f.pointAt(long[0])
	}
	return fit(len(chosen), func(n int) Suggestion { return f.Suggestion.confirmed(VerbShow, chosen[:n], operands[:n]) })
}

// confirmed returns s as a command for the names of some places.
func (s Suggestion) confirmed(verb Verb, places []Place, args []string) Suggestion {
	s.Verb, s.Args, s.Names = verb, args, nil
	for _, p := range places {
		s.Names, s.Places = append(s.Names, p.Name), append(s.Places, p.shown())
	}
	return s
}

// meant picks the namesake that a search was about.
func (f *Finding) meant(t target, namesakes []Place) (Place, bool) {
	// Cymbal also indexes the keys of YAML files.
	definitions := keep(namesakes, func(p Place) bool {
		return !p.Stub && source.KindOf(p.File) == source.Indexed && !source.IsGenerated(p.File)
	})
	found := keep(definitions, func(p Place) bool { return f.project.covers(f.scope, p.File) })
	// The pattern may name a receiver, or a kind.
	if matched := keep(found, t.matcher()); len(matched) > 0 || t.Question == pattern.Definition {
		found = matched
	}
	// A search for a name's uses may leave out the folder that defines it.
	if wantsUses := t.Question != pattern.Definition && !f.Search.Syntax.byName(); wantsUses && len(found) == 0 && len(definitions) == 1 {
		found = definitions
	}
	if outsideTests := keep(found, func(p Place) bool { return !source.IsTest(p.File) }); len(outsideTests) > 0 {
		found = outsideTests
	}
	inFiles := map[string]bool{}
	for _, p := range found {
		inFiles[p.File] = true
	}
	if len(found) == 0 || len(inFiles) > maxRivals {
		return Place{}, false
	}
	return found[0], true
}

// matcher returns a test of whether the search matched a place's line. A place whose
// line isn't known passes.
func (t target) matcher() func(Place) bool {
	matches := pattern.Matcher(t.shapes)
	return func(p Place) bool { return p.Text == "" || matches(p.Text) }
}

// showOperand returns the shortest operand for which cymbal show prints all of p and no
// namesake, or "" if there is none that may be shown.
func (f *Finding) showOperand(p Place, namesakes []Place) string {
	// Cymbal looks for the FILE of FILE:NAME anywhere in a namesake's path.
	hasRival := slices.ContainsFunc(namesakes, func(other Place) bool { return other != p && strings.Contains(other.File, p.File) })
	isCut := typeKinds.Has(p.Kind) && p.length() > maxTypeLength
	switch {
	case len(namesakes) == 1 && !isCut:
		return p.Name
	case !isSafePath(p.File):
		return ""
	case !isCut && !hasRival && len(namesakes) < MaxPlaces && !looksLikeLine(p.Name) && !strings.HasPrefix(p.File, "-"):
		return p.File + ":" + p.Name
	}
	if p.File = f.pathOf(p); p.File == "" || p.EndLine < p.Line {
		return ""
	}
	return p.span()
}

// pathOf returns a path by which a command finds a place's file, or "".
func (f *Finding) pathOf(p Place) string {
	if f.Repository == "" || !isSafePath(p.File) { // without a disk, the repository's root is unknown
		return ""
	}
	return f.project.operand(f.project.resolve(f.project.root, p.File), f.scope.dir, f.scope.typed)
}

// pointAt returns the suggestion for a definition that is too long to print. Its note
// gives only the range, and its command outlines the file.
func (f *Finding) pointAt(p Place) (Suggestion, Reason) {
	s := f.Suggestion.confirmed(VerbOutline, []Place{p}, nil)
	if s.File = f.pathOf(p); s.File == "" {
		return Suggestion{}, UnsafePath
	}
	return s, ""
}
