package nudge

import (
	"cmp"
	"context"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/nudge/internal/pattern"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A Proposal is the searches and reads of one call that are due a note. It comes from
// [Pace.Propose], and goes through [Proposal.Check] to [Pace.Commit].
type Proposal struct {
	findings []Finding
	given    []uint32 // the suggestions that the agent has had

	// Check sets these.
	chosen Suggestion
	source uint32 // the key of the finding that it came from
}

// maxLookups bounds how often one call waits for the index.
const maxLookups = 3

// Check picks the first of the proposed findings that leads to a true note, and fits its
// command to the index's answers. After a search that is the next step: the show that
// prints the definition. The index may be nil, and if it fails it counts as nil; names
// are then offered with an "if", or not at all if they may well be no symbols.
//
// It doesn't use the Pace, so no lock need be held while it waits for the index.
func (p Proposal) Check(ctx context.Context, index Index) (Proposal, Reason) {
	c := checker{index: index, findings: p.findings}
	var first Reason
	for i := range p.findings {
		f := &p.findings[i]
		s, reason := c.check(ctx, f)
		if reason == "" && slices.Contains(p.given, s.key()) {
			reason = Repeated
		}
		if reason == "" {
			p.chosen, p.source = s, f.Suggestion.key()
			return p, ""
		}
		first = cmp.Or(first, reason)
	}
	return Proposal{}, cmp.Or(first, NoSearch)
}

// A checker asks the index about the findings of one proposal.
type checker struct {
	index    Index // nil once it has failed
	findings []Finding
	answers  []answer
}

// An answer is what the index said to one question.
type answer struct {
	question
	places []Place
}

// A question is for all the definitions that are wanted from one repository, or else for
// the uses that one search wants, of which there can be many.
type question struct {
	dir     string
	verb    Verb
	finding *Finding // nil for definitions
}

func (f *Finding) question() question {
	q := question{dir: cmp.Or(f.Repository, f.project.dir), verb: f.Suggestion.Verb, finding: f}
	if q.verb == VerbSearch || q.verb == VerbShow {
		q.verb, q.finding = VerbShow, nil
	}
	return q
}

func (c *checker) check(ctx context.Context, f *Finding) (Suggestion, Reason) {
	q := f.question()
	switch q.verb {
	case VerbOutline: // the disk has confirmed the file
		return f.Suggestion, ""
	case VerbImporters: // a module's name is as likely a dependency's
		return Suggestion{}, Unconfirmed
	}
	i := slices.IndexFunc(c.answers, func(a answer) bool { return a.question == q })
	if i < 0 && len(c.answers) == maxLookups {
		return Suggestion{}, Unconfirmed
	}
	if i < 0 {
		if !c.lookUp(ctx, q) {
			return f.unchecked()
		}
		i = len(c.answers) - 1
	}
	if q.verb == VerbShow {
		return f.showDefinitions(c.answers[i].places)
	}
	return f.listUses(c.answers[i].places)
}

// lookUp adds the index's answer to a question, and reports whether there is one.
func (c *checker) lookUp(ctx context.Context, q question) bool {
	if c.index == nil {
		return false
	}
	var names []string
	for i := range c.findings {
		for _, name := range c.findings[i].Suggestion.Names {
			if c.findings[i].question() == q && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	places, err := c.index.Lookup(ctx, q.dir, q.verb, names)
	if err != nil {
		c.index = nil
		return false
	}
	c.answers = append(c.answers, answer{q, places})
	return true
}

// unchecked returns what may be offered when the index can't be asked.
func (f Finding) unchecked() (Suggestion, Reason) {
	if f.Reason == Doubtful {
		return Suggestion{}, Doubtful
	}
	// File stems and lower-case words are dropped, since about half of them turn out to be
	// fields, dependencies or no names at all.
	targets := slices.DeleteFunc(slices.Clone(f.targets), func(t target) bool {
		return f.Search.Syntax.byName() || pattern.GradeOf(t.Name) < pattern.UpperCase
	})
	if len(targets) == 0 {
		return Suggestion{}, Unconfirmed
	}
	// The search has already listed the uses, and refs often finds fewer. So offer the definition.
	if f.Suggestion.Verb != VerbImpls {
		f.Suggestion.Verb = VerbShow
	}
	reason := f.setTargets(targets)
	return f.Suggestion, reason
}

// fit returns the suggestion that build makes of as many of n names as leave room for a
// whole reminder, or of one name if that at least fits a short one.
func fit(n int, build func(n int) Suggestion) (Suggestion, Reason) {
	for ; n > 0; n-- {
		s := build(n)
		if size := len(s.step()); size <= remind.MaxStep || n == 1 && size <= remind.MaxShortStep {
			return s, ""
		}
	}
	return Suggestion{}, NotInIndex
}

// named returns the places for one name.
func named(places []Place, name string) []Place {
	return keep(places, func(p Place) bool { return p.Name == name && p.Line >= 1 })
}

// keep returns the places that pass a test.
func keep(places []Place, passes func(Place) bool) []Place {
	return slices.DeleteFunc(slices.Clone(places), func(p Place) bool { return !passes(p) })
}

// shown returns a place with nothing in it that the model may not be shown.
func (p Place) shown() Place {
	if p.Text = ""; !isSafePath(p.File) {
		p.File = ""
	}
	if len(p.Kind) > 20 || !isSafePath(p.Kind) {
		p.Kind = "symbol"
	}
	return p
}
