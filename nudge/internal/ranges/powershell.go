package ranges

import (
	"cmp"
	"slices"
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

// Indexes reads PowerShell's indexes of lines, which count from 0, or back from -1.
// Examples are [9..19], (0..4),7 and [0..4 + -5..-1].
func Indexes(list string) (all []Range) {
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '+' }) {
		from, to, isRange := strings.Cut(strings.Trim(text, "[]@() "), "..")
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

// Between reads bounds that come in pairs, a lower and then an upper one.
func Between(bounds []Bound) (all []Range) {
	for pair := range slices.Chunk(bounds, 2) {
		r, ok := within(pair)
		all = append(all, r)
		isLowerFirst := strings.HasPrefix(pair[0].Operator, "-g")
		if !ok || !isLowerFirst || r.Last == 0 || len(all) > maxRanges {
			return nil
		}
	}
	return all
}
