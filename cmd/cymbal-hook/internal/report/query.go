package report

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

var (
	// notFound is how shells, wrappers such as timeout, PowerShell and cmd say that there is no cymbal.
	notFound = []string{
		"cymbal: command not found", "command not found: cymbal", "cymbal: not found", "Unknown command: cymbal",
		"cymbal: No such file", "cymbal': No such file", "cymbal’: No such file", "'cymbal' is not recognized", "'cymbal.exe' is not recognized",
	}
	// misses are how cymbal says that it has no answer for a name or a file, often with an exit status of 0.
	misses = []string{
		" found for '", " found for any of: ", ": no results found", "symbol not found: ", "No symbols found.",
		"unable to open database file", "readonly database", "read-only file system",
	}
)

// queryStatus goes by the text first, since a line's exit status is only its last
// command's. One answer in a batch of names is enough.
func queryStatus(output transcripts.Output) transcripts.Status {
	status, previous := output.Status, ""
	for line := range strings.Lines(output.Text) {
		line = strings.TrimSpace(line)
		isIn := func(phrase string) bool { return strings.Contains(line, phrase) }
		switch key, _, _ := strings.Cut(line, ": "); {
		case status == transcripts.Denied || status == transcripts.Running:
			return status
		case previous == "---" && slices.Contains([]string{"symbol", "symbols", "query", "file", "target"}, key): // an answer's heading
			return transcripts.Succeeded
		case slices.ContainsFunc(notFound, isIn):
			return transcripts.NotFound
		case key == "Error" || slices.ContainsFunc(misses, isIn):
			status = transcripts.Failed
		}
		previous = line
	}
	return status
}
