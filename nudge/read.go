package nudge

import (
	"math"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/ranges"
)

// A Read is what a tool was asked to print of one file, whichever tool it is.
type Read struct {
	// Tool is the name of the program, or of the host's tool.
	Tool string `json:"tool"`
	// Dir is where the tool runs, if a cd took it away from the call's directory.
	Dir  string `json:"dir,omitempty"`
	Path string `json:"path"`

	// First and Last are the lines that are printed, counted from 1. Zero leaves that
	// end of the range open, so the zero values mean the whole file.
	First int `json:"first,omitempty"`
	Last  int `json:"last,omitempty"`
	// Tail is set if only that many lines at the end of the range are printed.
	Tail int `json:"tail,omitempty"`
	// Bytes is set if no more than that many bytes are printed, as when a host tells
	// the size of the result and not its range.
	Bytes int `json:"bytes,omitempty"`
}

// File returns the absolute path of the file that a read prints. It is empty for a search,
// and where the path or the working directory is unknown.
func (f Finding) File() string {
	if f.Read.Path == "" || len(f.scope.paths) == 0 || strings.Contains(f.scope.paths[0], "\x00") {
		return ""
	}
	return f.project.native(f.scope.paths[0])
}

// longRead is how many lines of one file make a read worth a note.
const longRead = 200

// maxMeasured bounds how many files one report has the disk read.
const maxMeasured = 8

// addRead records a read, and tests its scope unless there is a reason for silence already.
func (a *analysis) addRead(read Read, reason Reason) {
	if a.isFull() {
		return
	}
	f := Finding{Read: read, Reason: reason}
	if reason == "" {
		f.Reason = a.judgeRead(&f)
	}
	f.call = a.call
	a.report.Reads = append(a.report.Reads, f)
}

func (a *analysis) judgeRead(f *Finding) (reason Reason) {
	dir := a.project.resolve(a.project.workdir, f.Read.Dir)
	if len(dir) > maxPath || len(f.Read.Path) > maxPath {
		return TooLarge
	}
	abs := a.project.resolve(dir, f.Read.Path)
	f.project, f.scope = a.project, scope{dir: dir, paths: []string{abs}, typed: f.Read.Dir + "/" + f.Read.Path}
	if source.KindOf(a.project.folded(abs)) != source.Indexed { // first, since it spares the disk
		return NotSource
	}
	if f.project, reason = a.locate(abs, dir); reason == "" {
		_, reason = f.project.place(abs)
	}
	f.Repository = f.project.repository
	return reason
}

// measureReads asks the disk how long the reads of source are. The ranges of one file add
// up, and the first of them carries the suggestion.
func (a *analysis) measureReads() {
	if a.disk == nil {
		return
	}
	reads, measured := a.report.Reads, 0
	for i := range reads {
		f := &reads[i]
		if f.Reason != "" {
			continue
		}
		var parts []Read
		for j := i; j < len(reads); j++ {
			if reads[j].Reason == "" && reads[j].scope.paths[0] == f.scope.paths[0] {
				parts, reads[j].Reason = append(parts, reads[j].Read), Short
			}
		}
		if couldBeLong := printed(parts, math.MaxInt32, 0) >= longRead; couldBeLong && measured < maxMeasured {
			measured++
			f.Suggestion, f.Reason = a.outline(f, parts)
		}
	}
}

// outline returns the suggestion that the ranges of one file earn.
func (a *analysis) outline(f *Finding, parts []Read) (Suggestion, Reason) {
	p, abs := f.project, f.scope.paths[0]
	lines, bytes := a.disk.Source(p.native(abs))
	if lines == 0 {
		return Suggestion{}, NoOutline
	}
	if min(printed(parts, lines, bytes), int64(lines)) < longRead {
		return Suggestion{}, Short
	}
	s, ok := p.suggest(VerbOutline, f.scope.typed)
	s.File, s.Tool, s.CallIndex = p.operand(abs, f.scope.dir, f.scope.typed), f.Read.Tool, f.call
	if !ok || s.File == "" {
		return Suggestion{}, UnsafePath
	}
	return s, ""
}

// printed returns how many lines some ranges print of a file of the given size. It
// takes the lines to be equally long, and ignores [Read.Bytes] if bytes is 0.
func printed(parts []Read, lines, bytes int) (total int64) {
	for _, r := range parts {
		n := int64(ranges.Least(lines, r.Last) - max(r.First, 1) + 1)
		if r.Tail > 0 {
			n = min(n, int64(r.Tail))
		}
		if r.Bytes > 0 && r.Bytes < bytes {
			n = min(n, int64(lines)*int64(r.Bytes)/int64(bytes))
		}
		total += max(n, 0)
	}
	return total
}
