package nudge

import (
	"context"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

// An Index knows a project's symbols. The one that reads cymbal's is in package
// integrations/cymbal.
type Index interface {
	// Lookup returns what the project in dir has for some operands, in the order of files
	// and lines, and at most [MaxPlaces] for each:
	//
	//   - for [VerbShow], the definitions of those names;
	//   - for [VerbImpls], what implements or extends them;
	//   - for [VerbOutline], the definitions in those files, whose paths start at dir.
	//
	// Finding nothing is no error. After an error a note claims nothing about the code, and
	// after an [Obstacle] it doesn't mention cymbal. A call without operands looks only for that.
	Lookup(ctx context.Context, dir string, verb Verb, operands []string) ([]Place, error)
}

// MaxPlaces bounds the answers for one operand. That many mean that there may be more.
const MaxPlaces = 500

// An Obstacle is the error of an [Index] where cymbal's own commands would fail too.
type Obstacle struct{ Reason Reason }

func (o Obstacle) Error() string { return o.Reason.Text() }

// A Place is one answer from an [Index].
type Place struct {
	// Name is the symbol that is defined or implemented there.
	Name string
	// Kind is what is there, such as "function" or "class".
	Kind string
	// File is relative to the project's root, with forward slashes.
	File string
	Line int
	// EndLine is the last line of a definition, if it is known.
	EndLine int
	// Bytes is the size of those lines, if it is known.
	Bytes int

	// Text is the line of source that has the name, if it is known. It tells namesakes
	// apart, and is never shown to the model.
	Text string
	// Stub is set if the place only declares the name, as C's "struct conn;" does, or if
	// the index has misread it.
	Stub bool
	// Stale is set if the file has changed since it was indexed, so the lines may be wrong.
	Stale bool
	// Ignored is set if git ignores the file.
	Ignored bool
}

// length returns how many lines a definition has, or 1 if that isn't known.
func (p Place) length() int { return max(p.EndLine-p.Line, 0) + 1 }

// cost returns how much of the budget of maxShownLines a definition takes. Long lines count
// as several.
func (p Place) cost() int { return max(p.length(), p.Bytes*maxShownLines/remind.LongRead) }

// span returns the place as path:start-end.
func (p Place) span() string {
	if p.EndLine < p.Line {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d-%d", p.File, p.Line, p.EndLine)
}
