package nudge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/remind"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// An analysis builds a report, one call at a time.
type analysis struct {
	report  Report
	project project // of the current call
	call    int     // its index

	disk         Disk // or nil
	repositories map[string]string
	paths        int // how many have been looked at
	stageBytes   int // how much of the pipelines has been looked at
}

// These limits bound the work on one report, far above what agents write.
const (
	maxFindings = 64
	maxPaths    = 2048    // and globs, counted before and after braces are expanded
	maxPath     = 1 << 10 // bytes
	maxDepth    = 64      // of the folders in a path, each of which the disk may be asked about
)

var errTooMany = fmt.Errorf("%w: more than %d searches and reads", shellparse.ErrLimit, maxFindings)

// isFull reports whether the report can take no more findings, and if so notes that in it.
func (a *analysis) isFull() bool {
	full := len(a.report.Findings)+len(a.report.Reads) >= maxFindings
	if full {
		a.report.Err = errTooMany
	}
	return full
}

// spend counts paths against the limits, and reports whether they are within them.
func (a *analysis) spend(lists ...[]string) bool {
	for _, list := range lists {
		if a.paths += len(list); a.paths > maxPaths || slices.ContainsFunc(list, func(p string) bool { return len(p) > maxPath }) {
			return false
		}
	}
	return true
}

// add records a search, and judges it unless there is a reason for silence already.
func (a *analysis) add(search Search, reason Reason) {
	if a.isFull() {
		return
	}
	f := Finding{Search: search, Reason: reason}
	if reason == "" {
		if f.Reason = a.judge(&f); f.Reason != "" && f.Reason != Doubtful {
			f.silence(f.Reason)
		}
	}
	a.report.Findings = append(a.report.Findings, f)
}

// judge fills in a search's finding. It tests the scope before the pattern, which costs
// more to read.
func (a *analysis) judge(f *Finding) (reason Reason) {
	if f.Search.CountOnly {
		return Unanswerable
	}
	var ok bool
	if f.scope, ok = a.scopeOf(&f.Search); !ok {
		return TooLarge
	}
	if f.project, reason = a.locate(f.scope.paths[0], f.scope.dir); reason != "" {
		return reason
	}
	f.Repository = f.project.repository
	file, reason := f.project.test(f.scope)
	if reason != "" {
		return reason
	}
	verb, targets, reason := ask(&f.Search)
	// In one named file, cymbal does better only for a list of definitions or a whole one.
	gainsInFile := reason == "" && (verb == VerbOutline || verb == VerbShow && f.Search.WithContext)
	switch {
	case file != "" && !gainsInFile:
		return NamedFiles
	case file == "" && verb == VerbOutline:
		return NotSymbol
	case verb == "":
		return reason
	case verb == VerbSearch:
		targets = withoutFolders(targets, f.Search.Paths)
	}
	if f.Suggestion, ok = f.project.suggest(verb, f.scope.typed); !ok {
		return UnsafePath
	}
	f.Suggestion.Tool, f.Suggestion.CallIndex = f.Search.Tool, a.call
	if file != "" {
		reason = a.nameFile(f, file)
	}
	return cmp.Or(f.setTargets(targets), reason)
}

// nameFile puts the one file that a search looks at in its suggestion.
func (a *analysis) nameFile(f *Finding, abs string) Reason {
	p, s := f.project, &f.Suggestion
	if s.Verb == VerbOutline {
		s.File = p.operand(abs, f.scope.dir, f.scope.typed)
	} else if rel, _ := p.relative(abs); p.mayShow(rel, f.scope.typed) && !strings.HasPrefix(rel, "-") {
		// In FILE:NAME, cymbal looks for FILE within each namesake's path from the root. An
		// absolute path would match none, and so pick any.
		s.File = rel
	}
	if s.File == "" {
		return NamedFiles
	}
	if p.repository != "" {
		if lines, _ := a.disk.Source(p.native(abs)); lines == 0 {
			return NoOutline
		}
	}
	return ""
}

// setTargets gives the suggestion its names, or as many of them as fit a note.
func (f *Finding) setTargets(targets []target) Reason {
	s := &f.Suggestion
	for f.targets = targets; ; f.targets = f.targets[:len(f.targets)-1] {
		s.Names = nil
		size := len(s.Dir) + len(s.File)
		for _, t := range f.targets {
			s.Names, size = append(s.Names, t.Name), size+len(s.File)+len(t.Name)
		}
		// Nearly every suggestion is so short that its text needn't be made to be measured.
		if size < remind.MaxShortStep/4 || len(s.step()) <= remind.MaxShortStep {
			return ""
		}
		if len(f.targets) <= 1 {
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

// addQuery records a cymbal query that runs in dir, and each operand in every way that a
// search might spell it: store/db.go:Store.Open stands for Open too.
func (a *analysis) addQuery(_ string, operands []string) {
	r := &a.report
	r.RunsCymbal = true
	for _, operand := range operands {
		if len(r.asked) < maxAsked {
			r.asked = append(r.asked, operand, paths.Base(operand), operand[strings.LastIndexAny(operand, ".:")+1:])
		}
	}
}
