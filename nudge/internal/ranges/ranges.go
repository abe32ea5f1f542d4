// Package ranges works out which lines head, tail, sed, awk and bat print. It knows only
// the scripts that pick lines by their numbers, and fails on any other.
package ranges

import (
	"strconv"
	"strings"
)

// A Range is some lines of a text. The zero value is all of them.
type Range struct {
	First, Last int // counted from 1; zero leaves that end open
	Tail        int // if set, at most so many lines are left of those
	Bytes       int // if set, at most so many bytes
}

// maxRanges bounds what one script, or one pipeline, may pick.
const maxRanges = 32

// Number returns the positive number that text is, or else 0.
func Number(text string) int {
	n, err := strconv.ParseUint(text, 10, 30)
	if err != nil {
		return 0
	}
	return int(n)
}

// Head reads the counts that were given to head, of which the last one wins.
func Head(counts string) []Range {
	if n := Number(lastOf(counts)); n > 0 {
		return []Range{{Last: n}}
	}
	return nil
}

// Tail is [Head] for tail, where +N is the first line.
func Tail(counts string) []Range {
	count, fromStart := strings.CutPrefix(lastOf(counts), "+")
	switch n := Number(strings.TrimPrefix(count, "-")); {
	case n == 0:
		return nil
	case fromStart:
		return []Range{{First: n}}
	default:
		return []Range{{Tail: n}}
	}
}

func lastOf(list string) string { return list[strings.LastIndexByte(list, ';')+1:] }

// Bat reads bat's line ranges, such as 10:20;:5;30:+10.
func Bat(list string) (all []Range) {
	for text := range strings.SplitSeq(list, ";") {
		if strings.HasPrefix(text, ":") {
			text = "1" + text
		}
		r, ok := between(text, ":", "")
		all = append(all, r)
		if !ok || len(all) > maxRanges {
			return nil
		}
	}
	return disjoint(all)
}

// disjoint returns the ranges unless two overlap. It is for the tools that print a line once,
// however many ranges have it.
func disjoint(all []Range) []Range {
	for i, a := range all {
		for _, b := range all[:i] {
			if last := Least(a.Last, b.Last); last == 0 || max(a.First, b.First) <= last {
				return nil
			}
		}
	}
	return all
}

// between reads a line's number, or two around a separator. The second may be +N, or the
// tool's sign for the end.
func between(text, separator, end string) (Range, bool) {
	first, last, isPair := strings.Cut(text, separator)
	if !isPair {
		last = first
	}
	r := Range{First: Number(first), Last: Number(last)}
	if more, ok := strings.CutPrefix(last, "+"); ok && Number(more) > 0 {
		r.Last = r.First + Number(more)
	}
	if r.Last > 0 {
		r.Last = max(r.First, r.Last)
	}
	return r, r.First > 0 && (r.Last > 0 || last == end)
}

// A Bound compares a line's number, in awk's or PowerShell's spelling: >= 10 or -ge 10.
type Bound struct {
	Operator string
	Line     int
}

// within returns the lines that meet all of the bounds. It fails if none do.
func within(bounds []Bound) (r Range, ok bool) {
	for _, b := range bounds {
		switch {
		case b.Operator == ">=", b.Operator == "-ge":
			r.First = max(r.First, b.Line)
		case b.Operator == ">", b.Operator == "-gt":
			r.First = max(r.First, b.Line+1)
		case (b.Operator == "<=" || b.Operator == "-le") && b.Line > 0:
			r.Last = Least(r.Last, b.Line)
		case (b.Operator == "<" || b.Operator == "-lt") && b.Line > 1:
			r.Last = Least(r.Last, b.Line-1)
		case b.Operator == "==":
			r.First, r.Last = max(r.First, b.Line), Least(r.Last, b.Line)
		default:
			return r, false
		}
	}
	return r, r.Last == 0 || r.First <= r.Last
}

// Pipe returns what is left of some lines once a later stage has picked from them, or nil
// if nothing is. It fails if the amount can't be told without the text: if a tail or a count
// of bytes is spread over ranges, or lines are skipped within bytes.
func Pipe(input, picks []Range) (all []Range, ok bool) {
	for _, pick := range picks {
		if len(input) > 1 && pick.Tail+pick.Bytes > 0 || len(input) == 1 && input[0].Bytes > 0 && pick.First > 1 {
			return nil, false
		}
		rest := pick
		for _, r := range input {
			if picked, ok := r.pick(rest); ok {
				all = append(all, picked)
			}
			// The next range's lines follow this one's, so the pick's numbers move down.
			length := r.length()
			if length == 0 || rest.Last > 0 && rest.Last <= length {
				break
			}
			rest.First, rest.Last = max(rest.First-length, 0), max(rest.Last-length, 0)
		}
	}
	return all, len(all) <= maxRanges
}

// length returns the most lines that r may have, or 0 if there is no telling.
func (r Range) length() int {
	if r.Last == 0 {
		return r.Tail
	}
	return Least(r.Last-max(r.First, 1)+1, r.Tail)
}

// pick returns the lines of r that p picks, counting from r's first line.
func (r Range) pick(p Range) (Range, bool) {
	skip, length := max(p.First-1, 0), r.length()
	if length > 0 && skip >= length {
		return r, false
	}
	if r.Tail > 0 { // where it starts is unknown, but its length is not
		r.Tail = Least(r.Tail, p.Last) - skip
	} else {
		before := max(r.First-1, 0)
		if p.Last > 0 {
			r.Last = Least(r.Last, before+p.Last)
		}
		if p.First > 0 {
			r.First = before + p.First
		}
	}
	r.Tail, r.Bytes = Least(r.Tail, p.Tail), Least(r.Bytes, p.Bytes)
	return r, true
}

// Least returns the lesser of two limits, where 0 is no limit.
func Least(a, b int) int {
	if a <= 0 || b <= 0 {
		return max(a, b, 0)
	}
	return min(a, b)
}
