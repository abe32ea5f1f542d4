package ranges

import (
	"cmp"
	"strings"
)

// Select returns the lines that PowerShell's -Skip, -First and -Last pick. Each is 0 if
// it isn't given.
func Select(skip, first, last int) []Range {
	switch {
	case first > 0 && last > 0:
		return nil
	case last > 0: // Here -Skip counts from the end, which moves the lines but keeps their number.
		return []Range{{Tail: last}}
	}
	var r Range
	if skip > 0 {
		r.First = skip + 1
	}
	if first > 0 {
		r.Last = skip + first
	}
	return []Range{r}
}

// Indexes reads what PowerShell takes between square brackets, where lines count from 0,
// or back from -1. Examples are 9..19, (0..4),7 and 0..4 + -5..-1.
func Indexes(list string) (all []Range) {
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '+' }) {
		from, to, isRange := strings.Cut(strings.Trim(text, "@() "), "..")
		r, ok := indexRange(strings.TrimSpace(from), strings.TrimSpace(cmp.Or(to, from)))
		isSum := !isRange && strings.Contains(list, "+") // 10+5 is one index, and not two.
		all = append(all, r)
		if !ok || isSum || len(all) > maxRanges {
			return nil
		}
	}
	return all
}

func indexRange(from, to string) (Range, bool) {
	if back, isBack := strings.CutPrefix(from, "-"); isBack {
		return Range{Tail: Number(back)}, Number(back) > 0 && to == "-1"
	}
	isIndex := func(text string) bool { return text == "0" || Number(text) > 0 }
	r := Range{First: Number(from) + 1, Last: Number(to) + 1}
	return r, isIndex(from) && isIndex(to) && r.First <= r.Last
}

// A Bound is a PowerShell comparison of a line's number, such as "ge" and 10.
type Bound struct {
	Operator string
	Line     int
}

// Between reads bounds that come in pairs, a lower and then an upper one.
func Between(bounds []Bound) (all []Range) {
	for ; len(bounds) >= 2 && len(all) < maxRanges; bounds = bounds[2:] {
		lower, upper := bounds[0], bounds[1]
		if lower.Operator == "gt" {
			lower = Bound{"ge", lower.Line + 1}
		}
		if upper.Operator == "lt" {
			upper = Bound{"le", upper.Line - 1}
		}
		if lower.Operator != "ge" || upper.Operator != "le" || upper.Line < max(lower.Line, 1) {
			return nil
		}
		all = append(all, Range{First: lower.Line, Last: upper.Line})
	}
	if len(bounds) > 0 {
		return nil
	}
	return all
}
