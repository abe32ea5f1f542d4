package nudge

import (
	"context"
	"fmt"
)

// An Index knows a project's symbols. The one that runs cymbal is in package
// integrations/cymbal.
type Index interface {
	// Lookup returns what the cymbal command for verb would find for names, when run in
	// dir, with the best answers first. For VerbShow only whole names count. It may stop
	// at [MaxPlaces] for each name. Finding nothing is not an error.
	Lookup(ctx context.Context, dir string, verb Verb, names []string) ([]Place, error)
}

// MaxPlaces is how many answers for one name an [Index] should give, if it has them.
// That many are taken to mean that there may be more.
const MaxPlaces = 500

// A Place is one answer from an [Index].
type Place struct {
	// Name is the symbol that is defined, called or implemented there.
	Name string
	// Kind is what is there, such as "function", "call" or "implementer".
	Kind string
	// File is relative to the repository's root, with forward slashes.
	File string
	Line int

	// EndLine is the last line of a definition, if it is known.
	EndLine int
	// Text is the line of source that has the name, if it is known. It tells namesakes
	// apart, and is never shown to the model.
	Text string
	// Stub is set if the place only declares or mentions the name, though the index takes it
	// for its definition or a call. Examples are C's "struct conn;" and Python's @overload.
	Stub bool
}

func (p Place) String() string { return fmt.Sprintf("%s %s at %s:%d", p.Kind, p.Name, p.File, p.Line) }

// length returns how many lines a definition has, or 1 if that isn't known.
func (p Place) length() int { return max(p.EndLine-p.Line, 0) + 1 }

// span returns the place as path:start-end.
func (p Place) span() string {
	if p.EndLine < p.Line {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d-%d", p.File, p.Line, p.EndLine)
}
