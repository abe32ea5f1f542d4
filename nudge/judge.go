package nudge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

// add records a search. The reason is an objection that was found in reading its command.
func (a *analysis) add(search Search, reason Reason) {
	if a.isFull() {
		return
	}
	if search.CountOnly {
		reason = cmp.Or(reason, Unanswerable)
	}
	v := Verdict{tool: search.Tool, call: a.call}
	// These objections are to the question. The agent may be looking at source all the same.
	// Most agents start by listing the files, often into wc, and read a lot straight after.
	if reason == "" || reason == Unanswerable || search.Syntax.byName() && (reason == NoSearch || reason == Consumed) {
		reason = cmp.Or(reason, a.judgeScope(&v, &search))
	}
	if reason == "" {
		reason = a.judgePattern(&v, &search)
	}
	v.Reason = reason
	if reason != "" && reason != Doubtful {
		v.Suggestion = Suggestion{}
	}
	a.report.Searches = append(a.report.Searches, SearchFinding{search, v})
}

// judgeScope finds where a search looks, and objects unless that is all the project's source.
func (a *analysis) judgeScope(v *Verdict, search *Search) (reason Reason) {
	var ok bool
	v.scope, ok = a.scopeOf(search)
	if !ok {
		return TooLarge
	}
	v.project, reason = a.locate(v.scope.paths[0], v.scope.dir)
	if reason != "" {
		return reason
	}
	v.Repository, v.InSource = v.project.repository, v.project.touchesSource(v.scope)
	v.scope.file, reason = v.project.checkScope(v.scope)
	return reason
}

// judgePattern gives a search the suggestion that answers its pattern.
func (a *analysis) judgePattern(v *Verdict, search *Search) Reason {
	verb, targets, reason := readPatterns(search)
	file := v.scope.file
	// In one named file, cymbal does better only for a list of definitions or a whole one.
	gainsInFile := reason == "" && (verb == VerbOutline || verb == VerbShow && search.WithContext)
	switch {
	case file != "" && !gainsInFile:
		return NamedFiles
	case file == "" && verb == VerbOutline:
		return NotSymbol
	case verb == "":
		return reason
	case verb == VerbSearch:
		targets = withoutFolders(targets, search.Paths)
	}
	var ok bool
	v.Suggestion, ok = v.suggest(verb)
	if !ok {
		return UnsafePath
	}
	if file != "" {
		reason = a.nameFile(v, file)
	}
	return cmp.Or(v.setTargets(targets), reason)
}

// nameFile puts the one file that a search looks at in its suggestion.
func (a *analysis) nameFile(v *Verdict, abs string) Reason {
	p, s := v.project, &v.Suggestion
	rel, _ := p.relative(abs)
	if s.Verb == VerbOutline {
		s.File = v.operand(abs)
	} else if p.mayShow(rel, v.scope.typed) && !strings.HasPrefix(rel, "-") {
		// In FILE:NAME, cymbal looks for FILE within each namesake's path from the root. An
		// absolute path would match none, and so pick any.
		s.File = rel
	}
	if s.File == "" {
		return NamedFiles
	}
	if p.repository != "" {
		v.lines = countLines(a.text(p.native(abs)))
		if v.lines == 0 {
			return NoOutline
		}
	}
	return ""
}

// setTargets gives the suggestion its names, or as many of them as fit a note.
func (v *Verdict) setTargets(targets []target) Reason {
	s := &v.Suggestion
	for v.targets = targets; ; v.targets = v.targets[:len(v.targets)-1] {
		s.Names = nil
		for _, t := range v.targets {
			s.Names = append(s.Names, t.Name)
		}
		if len(s.step()) <= remind.MaxStep {
			return ""
		}
		if len(v.targets) <= 1 {
			return TooLarge
		}
	}
}

// withoutFolders drops the last names while they are known to be folders too, since
// cymbal search would take those for filters.
func withoutFolders(targets []target, paths []string) []target {
	isLast := func(p string) bool {
		top, _, _ := strings.Cut(strings.TrimPrefix(p, "./"), "/")
		return top == targets[len(targets)-1].Name
	}
	for len(targets) > 1 && slices.ContainsFunc(paths, isLast) {
		targets = targets[:len(targets)-1]
	}
	return targets
}
