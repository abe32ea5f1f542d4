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
	typeKinds    wordlist.List = "class struct type interface trait enum object mixin extension"
	maxTypeLines               = 60
	// These have members too.
	groupKinds wordlist.List = "impl module namespace protocol record"
	// These often share their name with a type or a function, which is then the one to offer.
	lesserKinds wordlist.List = "impl constructor variable field property"

	maxShownLines = 150 // that one command prints: the budget
	openingLines  = 80  // that are offered of a longer function
	maxNamesakes  = 3   // that one command prints for a name
	// With namesakes in more files, as for a method that every class has, the first ones
	// are probably not what the agent wants.
	maxRivalFiles = 5
)

// A pick is the definitions of one name that a note offers.
type pick struct {
	places    []Place
	total     int     // how many definitions the name has
	namesakes []Place // all that cymbal chooses from
}

// definitions returns the show that prints the definitions that a search meant.
func (c *checker) definitions(v Verdict, places []Place) (Suggestion, Reason) {
	var short, long []pick
	var unsure []target
	room := maxShownLines
	for _, t := range v.targets {
		p := v.meant(t, named(places, t.Name))
		switch {
		case len(p.places) == 0:
		case c.mayEdit || slices.ContainsFunc(p.namesakes, func(p Place) bool { return p.Stale }):
			if len(p.namesakes) == 1 { // its lines may have moved, but its name still finds it
				unsure = append(unsure, t)
			}
		case p.places[0].length() > maxShownLines:
			long = append(long, p)
		case p.places[0].length() <= room:
			n := 0
			for ; n < min(len(p.places), maxNamesakes) && p.places[n].length() <= room; n++ {
				room -= p.places[n].length()
			}
			p.places = p.places[:n]
			short = append(short, p)
		}
	}
	for len(short) > 0 {
		if s, reason := v.show(short); reason == "" {
			return s, ""
		}
		// Try again without the last definition.
		last := &short[len(short)-1]
		last.places = last.places[:len(last.places)-1]
		short = keep(short, func(p pick) bool { return len(p.places) > 0 })
	}
	switch {
	case len(long) > 0:
		return c.longDefinition(v, long[0])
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
	files := slices.CompactFunc(slices.Clone(found), func(a, b Place) bool { return a.File == b.File })
	if len(found) == 0 || len(files) > maxRivalFiles || len(namesakes) >= MaxPlaces {
		return pick{}
	}
	// A class's constructors are not more definitions of it.
	alike := keep(definitions, func(p Place) bool { return lesserKinds.Has(p.Kind) == lesserKinds.Has(found[0].Kind) })
	return pick{found, len(alike), namesakes}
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

// show returns the command that prints some picks.
func (v *Verdict) show(picks []pick) (Suggestion, Reason) {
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
	case !isSafePath(p.places[0].File): // which has an operand only if it has no namesake
		return name + " has one definition"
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
	p.places = p.places[:1]
	whole, opening := p.places[0], p.places[0]
	opening.EndLine = opening.Line + openingLines - 1
	s := v.Suggestion
	s.Verb, s.Args = VerbShow, []string{v.rangeOperand(opening)}
	if s.Args[0] == "" {
		return Suggestion{}, UnsafePath
	}
	s.Gives = fmt.Sprintf("prints the first %d of its %d lines; grep for the rest of what you need", openingLines, whole.length())

	symbols, _ := c.lookUp(v.project, VerbOutline, whole.File)
	members := keep(symbols, func(m Place) bool { return whole.Line < m.Line && m.EndLine <= whole.EndLine })
	if (typeKinds.Has(whole.Kind) || groupKinds.Has(whole.Kind)) && isUseful(members, whole.length()) {
		s, _ = v.outline(v.project.resolve(v.project.root, whole.File))
		s.Gives = "lists its members, with line ranges"
	}
	if s.Verb == "" {
		return s, UnsafePath
	}
	s.Names, s.Facts = []string{whole.Name}, p.facts()+"."
	return fits(s)
}
