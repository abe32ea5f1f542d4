package shellparse

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// Output that is sent to one of these goes where it went, or to the caller.
const (
	ownStdout wordlist.List = "/dev/stdout /dev/fd/1"
	ownStderr wordlist.List = "/dev/stderr /dev/fd/2 /dev/tty"
)

// redirect returns wire as r leaves it.
func redirect(wire wiring, r *syntax.Redirect) wiring {
	fd := ""
	if r.N != nil {
		fd = r.N.Value
	}
	switch r.Op {
	case syntax.RdrIn, syntax.RdrInOut, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		if fd == "" || fd == "0" {
			wire.stdin = File
		}
	default:
		target, duplicate := r.Word.Lit(), r.Op == syntax.DplOut
		switch {
		case fd != "" && fd != "1", ownStdout.Has(target), duplicate && target == "1":
		case ownStderr.Has(target), duplicate && target == "2":
			wire.stdout = Inherited
		default:
			wire.stdout = File
		}
	}
	return wire
}
