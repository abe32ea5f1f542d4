package nudge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A checker fits the suggestions of one call to what the index has.
type checker struct {
	ctx     context.Context
	index   Index
	mayEdit bool // see [Report.MayEdit]

	// outcomes has the last error, or nil, of each project that has been asked.
	outcomes map[string]error
}

// maxChecked bounds how many of a call's searches are put to the index.
const maxChecked = 4

var errNoIndex = errors.New("there is no index to ask")

// lookUp asks a project's index, unless that has failed already.
func (c *checker) lookUp(p project, verb Verb, operands ...string) (places []Place, err error) {
	if c.index == nil {
		return nil, errNoIndex
	}
	dir := cmp.Or(p.repository, p.dir)
	if err, asked := c.outcomes[dir]; err != nil || asked && len(operands) == 0 {
		return nil, err
	}
	places, c.outcomes[dir] = c.index.Lookup(c.ctx, dir, verb, operands)
	return places, c.outcomes[dir]
}

// obstacle returns why cymbal can't serve the project that a verdict looks in, if it can't.
func (c *checker) obstacle(v Verdict) Reason {
	_, err := c.lookUp(c.widen(v).project, VerbShow)
	obstacle, _ := errors.AsType[Obstacle](err)
	return obstacle.Reason
}

// widen moves a verdict on a submodule or a nested repository to the agent's own, if that
// has an index. The index then has those files too, and a query from inside would build another.
func (c *checker) widen(v Verdict) Verdict {
	if v.project.outer != "" {
		outer := v.project.at(v.project.outer)
		if _, err := c.lookUp(outer, VerbShow); err == nil {
			v.project, v.Suggestion.Dir = outer, ""
		}
	}
	return v
}

// search returns the next step after a search, such as the show that prints its definition.
func (c *checker) search(v Verdict) (Suggestion, Reason) {
	v = c.widen(v)
	switch v.Suggestion.Verb {
	case VerbRefs, VerbImporters:
		// Only a search like the agent's own could show that cymbal's list is whole.
		return Suggestion{}, ListsUses
	case VerbImpls:
		return c.implementers(v)
	case VerbOutline:
		s, reason := c.outline(v)
		if reason == Unconfirmed && c.obstacle(v) == "" { // a list of definitions is what the agent asked for
			return v.outline(v.scope.file)
		}
		return s, reason
	}
	places, err := c.lookUp(v.project, VerbShow, v.Suggestion.Names...)
	if err != nil {
		return v.unchecked(v.targets)
	}
	return c.definitions(v, places)
}

// unchecked offers names with an "if", when the index can't vouch for them.
func (v Verdict) unchecked(targets []target) (Suggestion, Reason) {
	// File stems and lower-case words are dropped, since about half of them turn out to be
	// fields, dependencies or no names at all.
	targets = keep(targets, func(t target) bool { return !v.scope.byName && pattern.GradeOf(t.Name) >= pattern.UpperCase })
	switch {
	case v.Reason == Doubtful:
		return Suggestion{}, Doubtful
	case len(targets) == 0:
		return Suggestion{}, Unconfirmed
	}
	v.Suggestion.Verb = VerbShow
	reason := v.setTargets(targets)
	return v.Suggestion, reason
}

// maxImplementers is how many cymbal impls prints.
const maxImplementers = 50

// implementers offers impls for the first name for which it lists only what the search matched.
func (c *checker) implementers(v Verdict) (Suggestion, Reason) {
	places, err := c.lookUp(v.project, VerbImpls, v.Suggestion.Names...)
	if err != nil || c.mayEdit {
		return Suggestion{}, Unconfirmed
	}
	for _, t := range v.targets {
		listed, matches := named(places, t.Name), t.matcher()
		matched := keep(listed, func(p Place) bool { return !p.Stale && v.mayName(p) && v.project.covers(v.scope, p.File) && matches(p) })
		// Any other entry may be of another type of that name. In C++ the entries have no names.
		if len(matched) > 0 && len(matched) == len(listed) && len(listed) <= maxImplementers && !source.HasType(listed[0].File, "cpp") {
			s := v.Suggestion
			s.Names, s.Gives = []string{t.Name}, fmt.Sprintf("lists its implementers: the index knows %d, and can miss some", len(listed))
			return fits(s)
		}
	}
	return Suggestion{}, NotInIndex
}

// outline offers an outline of the one file that a verdict looks at, if it is a useful one.
func (c *checker) outline(v Verdict) (Suggestion, Reason) {
	v = c.widen(v)
	s, reason := v.outline(v.scope.file)
	if reason != "" {
		return s, reason
	}
	rel, _ := v.project.relative(v.scope.file)
	symbols, err := c.lookUp(v.project, VerbOutline, rel)
	switch {
	case err != nil || c.mayEdit:
		return Suggestion{}, Unconfirmed
	case !isUseful(symbols, v.lines) || !v.mayName(symbols[0]):
		return Suggestion{}, NoOutline
	}
	s.Gives = "lists that file's definitions, with line ranges"
	return fits(s)
}

// isUseful reports whether an outline helps to find one's way in a file of so many lines.
// It doesn't if it is nearly as long as the file, or if little of the file is in a landmark,
// as in JavaScript's and Ruby's tests.
func isUseful(symbols []Place, lines int) bool {
	marks, covered, end := landmarks(symbols), 0, 0
	for _, p := range marks {
		covered += max(p.EndLine-max(p.Line-1, end), 0)
		end = max(end, p.EndLine)
	}
	if lines == 0 || len(symbols) >= MaxPlaces { // only this much of the file can be judged
		lines = end
	}
	return len(marks) > 1 && 2*len(symbols) <= lines+1 && 5*covered >= lines
}

// landmarks returns the symbols by which a reader could choose what to print, which a long
// class is not. There are none in a .h file, which cymbal parses as C even if it is C++, or
// where it takes a macro such as TEST for the name of one function after another.
func landmarks(symbols []Place) []Place {
	const maxRepeats = 3
	capitals := map[string]int{}
	for _, p := range symbols {
		if p.Name == strings.ToUpper(p.Name) && p.Kind == "function" {
			capitals[p.Name]++
		}
		if capitals[p.Name] > maxRepeats || strings.HasSuffix(p.File, ".h") {
			return nil
		}
	}
	return keep(symbols, func(p Place) bool { return !hasMembers(p) || p.length() <= maxShownLines })
}

// mayName reports whether a note may point at a place: neither git nor the settings ignore it.
func (v *Verdict) mayName(p Place) bool {
	own := v.project
	if v.Repository != "" { // the settings are those of that repository, even after widen
		own = own.at(v.Repository)
	}
	rel, isOwn := own.relative(v.project.resolve(v.project.root, p.File))
	return !p.Ignored && (!isOwn || !v.ignores(rel))
}

// fits objects to a suggestion that is too long for a note.
func fits(s Suggestion) (Suggestion, Reason) {
	if len(s.step()) > remind.MaxStep {
		return Suggestion{}, TooLarge
	}
	return s, ""
}

// named returns the places for one name.
func named(places []Place, name string) []Place {
	return keep(places, func(p Place) bool { return p.Name == name && p.Line >= 1 })
}

// keep returns the items that pass a test.
func keep[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}
