// Package remind has the texts that ask an agent to read little. It does no I/O.
//
// Each text says who asks, what reading costs, and how much one call should print. That
// budget is what changes a model's reading; cymbal is a way to keep to it.
package remind

import _ "embed" // for the primers

// These are in bytes of source that one call prints.
const (
	Budget   = 6000 // what the texts ask for
	LongRead = 8000 // past this, a call earns a note
)

var (
	//go:embed primer.md
	primer string
	//go:embed plain.md
	plainPrimer string
)

// Primer returns the text for the start of a session or for a rules file, as Markdown of
// at most 1,000 bytes.
//
// It is the same on every call, so a host can tell that a resumed session has it.
func Primer() string { return primer }

// PlainPrimer is [Primer] for where cymbal can't serve. It doesn't mention cymbal.
func PlainPrimer() string { return plainPrimer }
