package nudge

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A Read is what a tool was asked to print of one file, whichever tool it is.
type Read struct {
	// Tool is the name of the program, or of the host's tool.
	Tool string `json:"tool"`
	// Dir is where the tool runs, if a cd took it away from the call's directory.
	Dir  string `json:"dir,omitempty"`
	Path string `json:"path"`
	// IsGlob is set if the shell expands Path. With a [Disk], each file is a read of its own.
	IsGlob bool `json:"glob,omitempty"`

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

// addRead records a read. The reason is an objection that was found in reading its command.
func (a *analysis) addRead(read Read, reason Reason) {
	typed, files := read.Dir+"/"+read.Path, []string{read.Path}
	if read.IsGlob && reason == "" {
		reason = Unreadable
		if matches := a.expand(read); matches != nil {
			files, read.IsGlob, reason = matches, false, ""
		}
	}
	for _, read.Path = range files {
		a.addFileRead(read, typed, reason)
	}
}

// expand returns the source files that a read's glob matches. Only its last element may
// have wildcards, so that no tree is walked.
func (a *analysis) expand(read Read) (files []string) {
	dir := a.project.resolve(a.project.workdir, read.Dir)
	for _, glob := range paths.ExpandBraces([]string{read.Path}) {
		folder, name := path.Split(glob)
		if a.disk == nil || paths.HasWildcard(folder) || !a.spend([]string{glob}) {
			return nil
		}
		names := a.disk.List(a.project.native(a.project.resolve(dir, folder)))
		a.paths += len(names) / 10 // a large folder counts against the limit, too
		for _, entry := range names {
			if source.IsCode(entry) && paths.MatchName(name, entry) {
				files = append(files, folder+entry)
			}
		}
	}
	return files
}

func (a *analysis) addFileRead(read Read, typed string, reason Reason) {
	if a.isFull() {
		return
	}
	f := ReadFinding{Read: read, Verdict: Verdict{tool: read.Tool, call: a.call, scope: scope{typed: typed}}}
	switch reason {
	case "":
		reason = a.locateRead(&f)
	case Unreadable: // its range is unknown, but its file may not be
		a.locateRead(&f)
	}
	if reason == "" {
		reason = a.measure(&f)
	}
	f.Reason = reason
	a.report.Reads = append(a.report.Reads, f)
}

// locateRead finds a read's file, and objects unless that is the project's source.
func (a *analysis) locateRead(f *ReadFinding) (reason Reason) {
	dir := a.project.resolve(a.project.workdir, f.Read.Dir)
	if len(dir) > maxPath || len(f.Read.Path) > maxPath {
		return TooLarge
	}
	abs := a.project.resolve(dir, f.Read.Path)
	if !strings.Contains(abs, unknown) {
		f.File = a.project.native(abs)
	}
	f.scope.dir, f.scope.paths, f.scope.file = dir, []string{abs}, abs
	if !source.IsCode(a.project.folded(abs)) { // first, since it spares the disk
		return NotSource
	}
	f.project, reason = a.locate(abs, dir)
	if reason == "" {
		reason = f.project.checkCode(abs)
	}
	f.Repository, f.InSource = f.project.repository, reason == ""
	return reason
}

// measure finds which lines of its file a read prints, and how many bytes they have.
func (a *analysis) measure(f *ReadFinding) Reason {
	switch {
	case a.disk == nil:
		return UnknownLength
	case f.File == "":
		return RelativeDir
	}
	text := a.text(f.File)
	f.lines = countLines(text)
	if f.lines == 0 {
		f.InSource = false
		return NoOutline
	}
	f.first, f.last = max(f.Read.First, 1), min(cmp.Or(f.Read.Last, f.lines), f.lines)
	if f.Read.Tail > 0 {
		f.first = max(f.first, f.last-f.Read.Tail+1)
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if f.first <= number && number <= f.last {
			f.Bytes += len(line)
		}
	}
	if f.Read.Bytes > 0 && f.Read.Bytes < f.Bytes { // from which part of the range is unknown
		f.Bytes, f.first, f.last = f.Read.Bytes, 0, 0
	}
	if len(text) <= remind.LongRead { // nobody pages through such a file
		f.first, f.last = 0, 0
	}
	return Short
}

// maxBytesRead bounds what one report has the disk read.
const maxBytesRead = 16 << 20

func (a *analysis) text(path string) (text []byte) {
	if a.bytesRead < maxBytesRead {
		text = a.disk.Text(path)
	}
	a.bytesRead += len(text)
	return text
}

func countLines(text []byte) int {
	if len(text) == 0 {
		return 0
	}
	return bytes.Count(text[:len(text)-1], []byte("\n")) + 1
}

// judgeLengths gives the reads their suggestions, if together they are long.
func (a *analysis) judgeLengths() {
	if a.report.sourceBytes() <= remind.LongRead {
		return
	}
	for i := range a.report.Reads {
		if f := &a.report.Reads[i]; f.Bytes > 0 {
			f.Suggestion, f.Reason = f.outline(f.scope.file)
		}
	}
}

// sourceBytes returns how much of the project's source the reads print.
func (r Report) sourceBytes() (total int) {
	for _, f := range r.Reads {
		if f.InSource {
			total += f.Bytes
		}
	}
	return total
}

// outline returns the suggestion to outline a file.
func (v *Verdict) outline(abs string) (Suggestion, Reason) {
	if source.KindOf(v.project.folded(abs)) != source.Indexed {
		return Suggestion{}, NoOutline
	}
	s, ok := v.suggest(VerbOutline)
	s.File = v.operand(abs)
	if !ok || s.File == "" || len(s.step()) > remind.MaxStep {
		return Suggestion{}, UnsafePath
	}
	return s, ""
}
