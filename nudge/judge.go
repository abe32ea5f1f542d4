package nudge

import (
	"slices"
	"strings"
)

// An analysis adds the searches of one call to a report.
type analysis struct {
	report  *Report
	project project
	call    int
}

// add records a search, and judges it unless there is a reason for silence already.
func (a *analysis) add(search Search, reason Reason) {
	finding := Finding{Search: search, Reason: reason, project: a.project}
	if reason == "" {
		finding.Suggestion, finding.Reason = a.judge(&search)
	}
	a.report.Findings = append(a.report.Findings, finding)
}

// judge tests the scope before the pattern, which costs more to read.
func (a *analysis) judge(search *Search) (Suggestion, Reason) {
	if search.CountOnly {
		return Suggestion{}, Unanswerable
	}
	file, reason := a.project.scope(search)
	if reason != "" {
		return Suggestion{}, reason
	}
	s, reason := ask(search)
	switch {
	case file == "" && s.Verb == VerbOutline:
		reason = NotSymbol
	case file == "":
	case reason == "" && (s.Verb == VerbOutline || s.Verb == VerbShow && search.WithContext):
		// cymbal takes a.go:Load for a range of lines, as in a.go:L10.
		if !slices.ContainsFunc(s.Names, func(name string) bool { return name[0] == 'L' }) {
			s.File = file
		}
	default:
		reason = NamedFiles
	}
	if reason != "" && reason != Doubtful {
		return Suggestion{}, reason
	}
	if s.Verb == VerbSearch {
		s.Names = withoutPaths(s.Names, search.Paths)
	}
	s.Tool, s.CallIndex = search.Tool, a.call
	return s, reason
}

// withoutPaths drops the last names while they are known to be folders too, since
// cymbal search would take those for filters.
func withoutPaths(names, paths []string) []string {
	isLast := func(p string) bool {
		top, _, _ := strings.Cut(strings.TrimPrefix(p, "./"), "/")
		return top == names[len(names)-1]
	}
	for len(names) > 1 && slices.ContainsFunc(paths, isLast) {
		names = names[:len(names)-1]
	}
	return names
}
