package nudge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
)

const (
	// Asked for one of these by name, cymbal prints only maxTypeLines.
	typeKinds wordlist.List = "class struct type interface trait enum object mixin extension"
	// These have members too.
	groupKinds wordlist.List = "impl module namespace protocol record"
	// These often share their name with a type or a function, which is then the one to offer.
	lesserKinds wordlist.List = "impl constructor variable field property"
)

const (
	maxTypeLines  = 60
	maxShownLines = 150 // that one command prints: the budget
	openingLines  = 80  // that are offered of a longer function
	maxNamesakes  = 3   // that one command prints for a name
)

// A pick is the definitions of one name that a note offers.
type pick struct {
	places    []Place
	total     int     // how many definitions the name has
	namesakes []Place // all that cymbal chooses from
}

// definitions returns the step after a search for definitions: the show that prints them,
// if they are few and short enough.
func (c *checker) definitions(v Verdict, places []Place) (Suggestion, Reason) {
	var short, rest []pick
	var unsure []target
	room := maxShownLines
	for _, t := range v.targets {
		p := v.meant(t, named(places, t.Name))
		lines := 0
		for _, place := range p.places {
			lines += place.cost()
		}
		switch {
		case len(p.places) == 0:
		case c.mayEdit || slices.ContainsFunc(p.namesakes, func(p Place) bool { return p.Stale }):
			if len(p.namesakes) == 1 { // its lines may have moved, but its name still finds it
				unsure = append(unsure, t)
			}
		case len(p.places) <= maxNamesakes && lines <= room:
			short, room = append(short, p), room-lines
		default:
			rest = append(rest, p)
		}
	}
	// The note says what it leaves out, unless that would make it too long.
	for n := len(short); n > 0; n-- {
		for _, leftOut := range [][]pick{slices.Concat(short[n:], rest), nil} {
			if s, reason := v.show(short[:n], leftOut); reason == "" {
				return s, ""
			}
		}
	}
	switch {
	case len(rest) > 0 && len(rest[0].places) == 1:
		return c.longDefinition(v, rest[0])
	case len(rest) > 0:
		return v.manyDefinitions(rest[0])
	case len(unsure) > 0:
		return v.unchecked(unsure)
	}
	return Suggestion{}, NotInIndex
}

// meant picks the namesakes that a search was about.
func (v *Verdict) meant(t target, namesakes []Place) pick {
	// Cymbal also indexes the keys of YAML files.
	definitions := keep(namesakes, func(p Place) bool {
		return !p.Stub && source.KindOf(p.File) == source.Indexed && !source.IsGenerated(p.File) && v.mayName(p)
	})
	found := keep(definitions, func(p Place) bool { return v.project.covers(v.scope, p.File) })
	// The pattern may name a receiver, or a kind.
	if matched := keep(found, t.matcher()); len(matched) > 0 || t.Question == pattern.Definition {
		found = matched
	}
	// A search for a name's uses may leave out the folder that defines it.
	if t.Question != pattern.Definition && !v.scope.byName && len(found) == 0 && len(definitions) == 1 {
		found = definitions
	}
	found = prefer(found, func(p Place) bool { return !source.IsTest(p.File) })
	found = prefer(found, func(p Place) bool { return !lesserKinds.Has(p.Kind) })
	if len(found) == 0 || len(namesakes) >= MaxPlaces || isLikelyCppMethod(found[0], len(definitions)) {
		return pick{}
	}
	// A constructor or a field isn't one more definition of the class that it is named after.
	alike := keep(definitions, func(p Place) bool { return slices.ContainsFunc(found, p.isSameSort) })
	return pick{found, len(alike), namesakes}
}

// isLikelyCppMethod reports whether a function has other definitions that can't be looked up.
// Cymbal keeps a C++ method under its bare name only where it is written inside its class,
// as in a header or a test's stand-in, and otherwise as Type::name.
func isLikelyCppMethod(p Place, definitions int) bool {
	isCpp := source.HasType(p.File, "cpp") && !strings.HasSuffix(p.File, ".c")
	return isCpp && !hasMembers(p) && (definitions > 1 || source.IsTest(p.File) || strings.HasSuffix(p.File, ".h"))
}

// isSameSort reports whether two places are both types, both functions or both lesser things.
func (p Place) isSameSort(other Place) bool {
	return typeKinds.Has(p.Kind) == typeKinds.Has(other.Kind) && lesserKinds.Has(p.Kind) == lesserKinds.Has(other.Kind)
}

// prefer returns the places that pass a test, or all of them if none does.
func prefer(places []Place, passes func(Place) bool) []Place {
	if better := keep(places, passes); len(better) > 0 {
		return better
	}
	return places
}

// matcher returns a test of whether the search matched a place's line. A place whose
// line isn't known passes.
func (t target) matcher() func(Place) bool {
	matches := pattern.Matcher(t.shapes)
	return func(p Place) bool { return p.Text == "" || matches(p.Text) }
}

// show returns the command that prints some picks. It says where those are that it leaves out.
func (v *Verdict) show(picks, leftOut []pick) (Suggestion, Reason) {
	s := v.Suggestion
	s.Verb, s.Names, s.Gives = VerbShow, nil, "prints that definition"
	var facts []string
	for _, p := range picks {
		for _, place := range p.places {
			s.Args = append(s.Args, v.showOperand(place, p.namesakes))
		}
		s.Names, facts = append(s.Names, p.places[0].Name), append(facts, p.facts())
	}
	if slices.Contains(s.Args, "") {
		return Suggestion{}, UnsafePath
	}
	if len(s.Args) > 1 {
		s.Gives = "prints those definitions"
	}
	for _, p := range leftOut {
		facts, s.Gives = append(facts, p.facts()), "prints only "+strings.Join(s.Names, " and ")+", to keep to the budget"
	}
	s.Facts = strings.Join(facts, "; ") + "."
	return fits(s)
}

// facts says how many definitions a name has, and where the picked ones are.
func (p pick) facts() string {
	var spans []string
	for _, place := range p.places {
		spans = append(spans, place.span())
	}
	name, at := p.places[0].Name, strings.Join(spans, ", ")
	switch {
	case len(spans) > maxNamesakes || slices.ContainsFunc(p.places, func(p Place) bool { return !isSafePath(p.File) }):
		if p.total == 1 {
			return name + " has one definition"
		}
		return fmt.Sprintf("%s has %d definitions", name, p.total)
	case p.total == 1:
		return name + " is defined at " + at
	case p.total == len(spans):
		return fmt.Sprintf("%s has %d definitions, at %s", name, p.total, at)
	}
	return fmt.Sprintf("%s has %d definitions, among them %s", name, p.total, at)
}

// showOperand returns the shortest operand for which cymbal show prints all of p and no
// namesake, or "" if there is none that may be shown.
func (v *Verdict) showOperand(p Place, namesakes []Place) string {
	// Cymbal looks for the FILE of FILE:NAME anywhere in a namesake's path.
	hasRival := slices.ContainsFunc(namesakes, func(other Place) bool { return other != p && strings.Contains(other.File, p.File) })
	isCut := typeKinds.Has(p.Kind) && p.length() > maxTypeLines
	switch {
	case len(namesakes) == 1 && !isCut:
		return p.Name
	case isSafePath(p.File) && !isCut && !hasRival && !looksLikeLine(p.Name) && !strings.HasPrefix(p.File, "-"):
		return p.File + ":" + p.Name
	}
	return v.rangeOperand(p)
}

// rangeOperand returns the operand for which cymbal show prints a place's lines, or "".
func (v *Verdict) rangeOperand(p Place) string {
	if v.Repository == "" || !isSafePath(p.File) || p.EndLine < p.Line { // without a disk, the root is unknown
		return ""
	}
	p.File = v.operand(v.project.resolve(v.project.root, p.File))
	if p.File == "" {
		return ""
	}
	return p.span()
}

// longDefinition returns the step for a definition that is over the budget: an outline if
// it has members, and otherwise its first lines.
func (c *checker) longDefinition(v Verdict, p pick) (Suggestion, Reason) {
	whole, opening := p.places[0], p.places[0]
	lines := openingLines * whole.length() / whole.cost()
	if lines == 0 {
		return Suggestion{}, TooLarge
	}
	opening.EndLine = opening.Line + lines - 1
	s := v.Suggestion
	s.Verb, s.Args = VerbShow, []string{v.rangeOperand(opening)}
	if s.Args[0] == "" {
		return Suggestion{}, UnsafePath
	}
	s.Gives = fmt.Sprintf("prints the first %d of its %d lines; grep for the rest of what you need", lines, whole.length())

	symbols, _ := c.lookUp(v.project, VerbOutline, whole.File)
	members := keep(symbols, func(m Place) bool { return whole.Line < m.Line && m.EndLine <= whole.EndLine })
	if hasMembers(whole) && len(landmarks(members)) > 1 {
		s, _ = v.outline(v.project.resolve(v.project.root, whole.File))
		s.Gives = "lists the definitions inside it, with line ranges"
	}
	if s.Verb == "" {
		return s, UnsafePath
	}
	s.Names, s.Facts = []string{whole.Name}, p.facts()+"."
	return fits(s)
}

func hasMembers(p Place) bool { return typeKinds.Has(p.Kind) || groupKinds.Has(p.Kind) }

// manyDefinitions returns the step for more namesakes than one command should print. If most
// are in one file, its outline tells them apart. Any other choice would be a guess.
func (v *Verdict) manyDefinitions(p pick) (Suggestion, Reason) {
	file := p.places[len(p.places)/2].File // they are in order, so a majority has the middle one
	inFile := len(keep(p.places, func(p Place) bool { return p.File == file }))
	if 2*inFile <= len(p.places) || v.Repository == "" || !isSafePath(file) {
		return Suggestion{}, NotInIndex
	}
	s, reason := v.outline(v.project.resolve(v.project.root, file))
	if reason != "" {
		return s, reason
	}
	s.Names, s.Facts = []string{p.places[0].Name}, p.facts()+"."
	s.Gives = fmt.Sprintf("lists the %d there that you searched for, with line ranges", inFile)
	return fits(s)
}
