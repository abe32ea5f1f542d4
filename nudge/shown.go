package nudge

import (
	"strings"
	"unicode"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// This file decides which paths a note may show. A repository chooses its own file
// names, and so could put a sentence in one for the model to read.

const maxShownPath = 160

// isSafePath reports whether a path may be shown though the agent didn't type it.
func isSafePath(p string) bool {
	if paths.HasDrive(p) {
		p = p[2:]
	}
	return len(p) <= maxShownPath && strings.Trim(p, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-") == ""
}

// isPlainPath reports whether a path that the agent typed may be repeated to it.
func isPlainPath(p string) bool {
	return len(p) <= maxShownPath && !strings.ContainsFunc(p, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-+@$()[] :", r)
	})
}

// mayShow reports whether a path may be shown, where typed is what the agent wrote for
// it. Each element must be safe, or one of the agent's own.
func (p project) mayShow(name, typed string) bool {
	typed = "/" + p.normal(typed) + "/"
	for element := range strings.SplitSeq(p.normal(name), "/") {
		if !isSafePath(element) && !strings.Contains(typed, "/"+element+"/") {
			return false
		}
	}
	return isPlainPath(name)
}

// operand returns a path by which a suggested command finds a file, or "" if it may not
// be shown. Whether a cd lasts depends on the host, so after one only the absolute path is
// sure to work.
func (v *Verdict) operand(abs string) string {
	p, dir, typed := v.project, v.scope.dir, v.scope.typed
	name, isBelow := paths.Below(p.agent, abs)
	switch {
	case p.elsewhere: // the command starts with a cd to the root
		name, _ = p.relative(abs)
	case p.agent != unknownRoot && (dir != p.agent || !isBelow):
		name = p.native(abs)
	}
	if !p.mayShow(name, typed) {
		return ""
	}
	if strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}

// suggest returns a suggestion that runs where the agent stands. It fails if that needs
// a cd to a folder that may not be shown.
func (v *Verdict) suggest(verb Verb) (s Suggestion, ok bool) {
	p := v.project
	s = Suggestion{Verb: verb, Dialect: p.dialect, Tool: v.tool, CallIndex: v.call}
	if p.elsewhere {
		s.Dir = p.native(p.root)
	}
	return s, p.mayShow(s.Dir, v.scope.typed)
}
