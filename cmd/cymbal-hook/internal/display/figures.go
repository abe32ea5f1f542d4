package display

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

func size(bytes int64) string          { return humanize.Bytes(uint64(bytes)) }
func count(n int) string               { return humanize.Comma(int64(n)) }
func plural(n int, noun string) string { return english.Plural(n, noun, "") }
func list(words []string) string       { return english.WordSeries(words, "and") }

// tokens writes a count as in 4.7M.
func tokens(n int64) string { return strings.NewReplacer(" ", "", "B", "", "G", "B").Replace(size(n)) }

// percent writes a share. It rounds nothing that is there down to 0%.
func percent[N int | int64](part, whole N) string {
	share := 100 * float64(part) / float64(max(whole, 1))
	if part > 0 && share < 1 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", share)
}

// bar draws part of whole after a space, to an eighth of a column. The whole is n columns.
func bar(part, whole int64, n int) string {
	eighths := max(0, int(math.Ceil(float64(part)/float64(max(whole, 1))*float64(n)*8)))
	ends := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	return strings.TrimRight(" "+strings.Repeat("█", eighths/8)+ends[eighths%8], " ")
}

// align lines up rows of cells, each of which ends in a tab. The flags are tabwriter's.
func align(flags uint, rows []string) []string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, len(margin), ' ', flags)
	fmt.Fprintln(w, strings.Join(rows, "\n"))
	_ = w.Flush() // a Builder takes every write
	return strings.Split(out.String(), "\n")[:len(rows)]
}
