package report

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

// queryStatus finds the failures that an exit status hides. A pipe into head has
// head's status, and some of cymbal's commands exit 0 for a name that it doesn't know.
func queryStatus(output transcripts.Output) transcripts.Status {
	if output.Status != transcripts.Succeeded {
		return output.Status
	}
	const linesOfError = 2 // cymbal may name what is missing before it says "Error"
	lines := strings.SplitN(output.Opening, "\n", linesOfError+1)
	for _, line := range lines[:min(len(lines), linesOfError)] {
		switch {
		case strings.HasSuffix(line, "cymbal: command not found"), strings.HasSuffix(line, "command not found: cymbal"), strings.HasSuffix(line, "cymbal: not found"): // bash, zsh, dash
			return transcripts.NotFound
		case strings.HasPrefix(line, "Error: "), strings.Contains(line, "unable to open database file"):
			return transcripts.Failed
		}
	}
	if foundNothing(output.Opening) {
		return transcripts.Failed
	}
	return transcripts.Succeeded
}

// foundNothing reports whether all that cymbal printed is that it has no answer. It says
// so for each name of a batch, and one answer among those is enough.
func foundNothing(text string) (hasMiss bool) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		isHeading := strings.HasPrefix(line, "═══ ")
		switch {
		case isMiss(line):
			hasMiss = true
		case hasMiss && strings.HasPrefix(line, "Error: "):
			return true
		case line != "" && !isHeading:
			return false
		}
	}
	return hasMiss
}

// isMiss knows the lines by which cymbal says that one name or file has no answer.
// A transcript holds only their words, and no status of their own.
func isMiss(line string) bool {
	isEmptyList := strings.HasPrefix(line, "No ") && (strings.Contains(line, " found for ") || strings.HasPrefix(line, "No symbols found."))
	return isEmptyList || strings.HasSuffix(line, ": no results found") || strings.Contains(line, ": symbol not found: ")
}
