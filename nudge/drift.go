package nudge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A longRead is reading that is over the budget.
type longRead struct {
	ReadFinding     // the largest part of it
	total       int // the call's bytes, or 0 if it is long only with the calls before it
	// isPartial is set if the call reads more source than could be measured.
	isPartial bool
}

// A run is a stretch of one file that the agent has read, in calls that each kept to the budget.
type run struct {
	File  uint32 `json:"file"` // a hash
	First int    `json:"first"`
	Last  int    `json:"last"`
	Bytes int    `json:"bytes"`
}

const (
	maxRuns = 4
	maxGap  = 20 // lines that a read may skip, and still continue a run
)

// findLongRead returns what is long in a call, or nil. It adds short reads to the runs.
func (p *paceState) findLongRead(r Report) (long *longRead) {
	reads := keep(r.Reads, func(f ReadFinding) bool { return f.InSource && f.Bytes > 0 })
	if total := r.sourceBytes(); total > remind.LongRead {
		largest := slices.MaxFunc(reads, func(a, b ReadFinding) int { return cmp.Compare(a.Bytes, b.Bytes) })
		isPartial := r.Err != nil || slices.ContainsFunc(r.Reads, func(f ReadFinding) bool { return f.InSource && f.Reason == Unreadable })
		return &longRead{largest, total, isPartial}
	}
	for _, f := range reads {
		if f.first > 0 && p.extendRun(f) {
			long = &longRead{ReadFinding: f}
		}
	}
	return long
}

// extendRun records a short read, and reports whether its run has now passed the budget.
func (p *paceState) extendRun(f ReadFinding) (isLong bool) {
	next := run{hash(f.scope.file), f.first, f.last, f.Bytes}
	isSameFile := func(r run) bool { return r.File == next.File }
	if i := slices.IndexFunc(p.Runs, isSameFile); i >= 0 {
		old := p.Runs[i]
		if next.First <= old.Last+maxGap && old.First <= next.Last+maxGap {
			// Lines that are read again, as after an edit, are no further step through the file.
			next.First, next.Last = min(old.First, f.first), max(old.Last, f.last)
			added := min(next.Last-next.First-(old.Last-old.First), f.last-f.first+1)
			next.Bytes = old.Bytes + f.Bytes*added/(f.last-f.first+1)
		}
	}
	isLong = next.Bytes > remind.LongRead
	if isLong {
		next.Bytes = 0
	}
	runs := append(keep(p.Runs, func(r run) bool { return !isSameFile(r) }), next)
	p.Runs = runs[max(0, len(runs)-maxRuns):]
	return isLong
}

// key identifies the read, so that the very same one earns no second note.
func (l *longRead) key() uint32 { return hash(fmt.Sprint(l.scope.file, l.first, l.last, l.total)) }
