package paths

import (
	"slices"
	"strings"
)

// maxExpanded bounds the bytes that expanding one list of globs may write.
const maxExpanded = 64 << 10

// ExpandBraces turns *.{ts,tsx} into *.ts and *.tsx. Past the bound it leaves
// braces in place.
func ExpandBraces(globs []string) []string {
	out, written := slices.Clone(globs), 0
	for i := 0; i < len(out); {
		end := strings.IndexByte(out[i], '}')
		start := strings.LastIndexByte(out[i][:max(end, 0)], '{')
		if start < 0 {
			i++
			continue
		}
		choices := strings.Split(out[i][start+1:end], ",")
		written += len(choices) * len(out[i])
		if written > maxExpanded {
			break
		}
		for j, choice := range choices {
			choices[j] = out[i][:start] + choice + out[i][end+1:]
		}
		out = slices.Replace(out, i, i+1, choices...)
	}
	return out
}
