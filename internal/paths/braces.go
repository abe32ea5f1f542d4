package paths

import "strings"

// These bound the work of expanding one list of globs.
const (
	maxAlternatives = 64
	maxGlobs        = 256
	maxGlob         = 1 << 10
)

// ExpandBraces turns *.{ts,tsx} into *.ts and *.tsx. Past the bound it leaves
// braces in place.
func ExpandBraces(globs []string) []string {
	out := globs
	for i, work := 0, 0; i < len(out) && work < maxAlternatives && len(out) < maxGlobs; {
		end := strings.IndexByte(out[i], '}')
		start := strings.LastIndexByte(out[i][:max(end, 0)], '{')
		if start < 0 || strings.Count(out[i], ",") > maxAlternatives || len(out[i]) > maxGlob {
			i++
			continue
		}
		expanded := append([]string(nil), out[:i]...)
		for choice := range strings.SplitSeq(out[i][start+1:end], ",") {
			expanded = append(expanded, out[i][:start]+choice+out[i][end+1:])
		}
		out = append(expanded, out[i+1:]...)
		work++
	}
	return out
}
