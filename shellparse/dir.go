package shellparse

import (
	"path"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// A shell is the state that one command leaves for the next.
type shell struct {
	dir      Word
	stdout   Stream // where a bare exec has sent the output
	previous *Word  // for cd -
	pushed   *shell // for popd

	variables variables // PowerShell's
}

func (sh *shell) fork() *shell {
	child := *sh
	return &child
}

// rejoin ends a branch that may not have run. A cd in it leaves the directory in doubt,
// and an assignment its variable.
func (sh *shell) rejoin(branch *shell) {
	sh.keepShared(branch)
	if branch.dir != sh.dir {
		sh.dir = Word{Text: branch.dir.Text, Unknown: true}
	}
}

// builtin follows Bash's commands that change directory.
func (sh *shell) builtin(args []Word) {
	name := args[0].Text
	if name != "cd" && name != "pushd" && name != "popd" {
		return
	}
	for args = args[1:]; len(args) > 0 && len(args[0].Text) > 1 && args[0].Text[0] == '-'; {
		args = args[1:]
	}
	target := lost()
	switch {
	case len(args) == 0 && name == "cd":
		target = Word{Text: "~"}
	case len(args) > 0 && (name == "cd" || !strings.HasPrefix(args[0].Text, "+")): // pushd +1 rotates the stack.
		target = args[0]
	}
	sh.move(name, target)
}

// lost stands for a directory that the line doesn't name.
func lost() Word { return Word{Text: "-", Unknown: true} }

// move carries out a cd, pushd or popd. The target "-" is the previous directory.
func (sh *shell) move(verb string, target Word) {
	before := sh.fork()
	sh.dir = lost()
	switch {
	case verb == "popd":
		if sh.pushed != nil {
			sh.dir, sh.pushed = sh.pushed.dir, sh.pushed.pushed
		}
	case target == lost():
	case target.Text == "-":
		if sh.previous != nil {
			sh.dir = *sh.previous
		}
	default:
		sh.dir = before.dir.join(target)
	}
	if verb == "pushd" {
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
	joined := paths.Join(w.Text, target.Text)
	switch {
	case joined == target.Text:
		return target
	case paths.HasDrive(joined): // C:/.. is still C:/.
		joined = joined[:len("C:")] + path.Clean(joined[len("C:"):])
	case !strings.HasPrefix(joined, "~"): // Cleaning would turn ~/.. into a dot.
		joined = path.Clean(joined)
	}
	return Word{Text: joined, Unknown: w.Unknown || target.Unknown}
}
