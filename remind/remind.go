// Package remind has the texts that tell an agent about cymbal. It does no I/O.
package remind

import _ "embed" // for the primer

//go:embed primer.md
var primer string

// Primer returns a short guide to cymbal for the start of a session or for a rules
// file, as Markdown of at most 800 bytes.
//
// It is the same on every call, so a host can tell that a resumed session has it.
func Primer() string { return primer }
