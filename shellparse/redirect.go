package shellparse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// Output that is sent to one of these goes where it went, or to the caller.
const (
	ownStdout wordlist.List = "/dev/stdout /dev/fd/1"
	ownStderr wordlist.List = "/dev/stderr /dev/fd/2 /dev/tty"
)

// redirect returns wire as r leaves it, and records whether r opens a file for writing.
func (w *walker) redirect(wire wiring, r *syntax.Redirect) wiring {
	fd := ""
	if r.N != nil {
		fd = r.N.Value
	}
	switch r.Op {
	case syntax.RdrIn, syntax.RdrInOut, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		if fd == "" || fd == "0" {
			wire.Stdin = File
		}
		w.writes = w.writes || r.Op == syntax.RdrInOut
	default:
		target, duplicate := readWord(r.Word, w.source).Text, r.Op == syntax.DplOut
		isDescriptor := duplicate && strings.Trim(target, "0123456789-") == ""
		w.writes = w.writes || !isDescriptor && target != "/dev/null" && !ownStdout.Has(target) && !ownStderr.Has(target)
		switch {
		case fd != "" && fd != "1", ownStdout.Has(target), duplicate && target == "1":
		case ownStderr.Has(target), duplicate && target == "2":
			wire.Stdout = Inherited
		default:
			wire.Stdout = File
		}
	}
	return wire
}
