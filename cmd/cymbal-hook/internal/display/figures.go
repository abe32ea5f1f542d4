package display

import (
	"fmt"
	"strconv"
	"strings"
)

// size writes a number of bytes in decimal units.
func size(bytes int64) string {
	number, prefix := scale(bytes)
	return number + " " + prefix + "B"
}

// scale returns n to about three figures, and the metric prefix that goes with them.
func scale(n int64) (number, prefix string) {
	value := float64(n)
	for _, next := range []string{"k", "M", "G", "T"} {
		if value >= 999.5 {
			value, prefix = value/1000, next
		}
	}
	if prefix == "" || value >= 99.95 {
		return fmt.Sprintf("%.0f", value), prefix
	}
	return fmt.Sprintf("%.1f", value), prefix
}

// count writes n with commas between the thousands.
func count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// plural writes a count and its noun, which must take a plain s.
func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

// percent writes a share. It rounds nothing that is there down to 0%.
func percent(part, whole int64) string {
	share := 100 * float64(part) / float64(max(whole, 1))
	if part > 0 && share < 1 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", share)
}

// bar draws part of whole, where the whole is n columns, to an eighth of a column.
func bar(part, whole int64, n int) string {
	eighths := int((part*int64(n)*8 + whole - 1) / max(whole, 1))
	if part == 0 {
		return ""
	}
	ends := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	return strings.Repeat("█", eighths/8) + ends[eighths%8]
}

// list joins words as a sentence would.
func list(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}
