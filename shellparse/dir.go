package shellparse

import (
	"path"
	"strings"
)

// A shell is the state that one command leaves for the next.
type shell struct {
	dir      Word
	stdout   Stream // where a bare exec has sent the output
	previous *Word  // for cd -
	pushed   *shell // for popd
}

func (sh *shell) fork() *shell {
	child := *sh
	return &child
}

// builtin follows the commands that change directory.
func (sh *shell) builtin(args []Word) {
	name := args[0].Text
	if name != "cd" && name != "pushd" && name != "popd" {
		return
	}
	for args = args[1:]; len(args) > 0 && len(args[0].Text) > 1 && args[0].Text[0] == '-'; {
		args = args[1:]
	}
	before := sh.fork()
	sh.dir = Word{Text: "-", Unknown: true}
	switch {
	case name == "popd":
		if sh.pushed != nil {
			sh.dir, sh.pushed = sh.pushed.dir, sh.pushed.pushed
		}
	case len(args) == 0:
		if name == "cd" {
			sh.dir = Word{Text: "~"}
		}
	case args[0].Text == "-":
		if sh.previous != nil {
			sh.dir = *sh.previous
		}
	case name == "pushd" && strings.HasPrefix(args[0].Text, "+"):
	default:
		sh.dir = before.dir.join(args[0])
	}
	if name == "pushd" {
		sh.pushed = before
	}
	sh.previous = &before.dir
}

// maxPath is PATH_MAX. Without it a run of cds would cost quadratic time.
const maxPath = 4096

// join returns the directory that a cd from w to target leads to.
func (w Word) join(target Word) Word {
	target.Unknown = target.Unknown || target.Glob
	target.Glob = false
	if len(w.Text)+len(target.Text) > maxPath {
		return Word{Text: "…", Unknown: true}
	}
	if w.Text == "" || isRooted(target.Text) {
		return target
	}
	if strings.HasPrefix(w.Text, "~") { // cleaning would turn ~/.. into .
		return Word{Text: w.Text + "/" + target.Text, Unknown: w.Unknown || target.Unknown}
	}
	return Word{Text: path.Join(w.Text, target.Text), Unknown: w.Unknown || target.Unknown}
}

func isRooted(p string) bool {
	return p != "" && (p[0] == '/' || p[0] == '~') || len(p) > 2 && p[1] == ':' && (p[2] == '/' || p[2] == '\\')
}
