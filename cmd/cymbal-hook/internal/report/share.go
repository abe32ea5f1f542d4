package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

// A portion is a command's part of a result. Its count is 0 if the command has had one before.
type portion struct {
	Amount
	path     string
	kind     kind
	status   transcripts.Status
	isShared bool
}

// share divides a result between the commands of a call.
func (c call) share(outputs []transcripts.Output) (portions []portion) {
	if len(c.lines) != len(outputs) {
		var all transcripts.Output
		var text strings.Builder
		for _, o := range outputs {
			text.WriteString(o.Text)
			all = transcripts.Output{Bytes: all.Bytes + o.Bytes, Text: text.String(), Status: max(all.Status, o.Status)}
		}
		c.lines, outputs = [][]command{slices.Concat(c.lines...)}, []transcripts.Output{all}
	}
	for i, commands := range c.lines {
		o := outputs[i]
		// A lone read that fails prints only an error, as does any call that is denied.
		hasFailed := o.Status != transcripts.Succeeded && o.Status != transcripts.Running
		readNothing := o.Status == transcripts.Denied || hasFailed && len(commands) == 1
		if len(commands) == 0 {
			commands = []command{{kind: other}}
		}
		for j, bytes := range transcripts.Divide(o.Bytes, weigh(commands, o.Text)) {
			p := portion{Amount{1, int64(bytes)}, commands[j].path, commands[j].kind, o.Status, len(commands) > 1}
			if c.polls != "" {
				p.Count = 0
			}
			if p.kind == query {
				p.status = queryStatus(o)
			} else if p.path != "" && readNothing {
				p.kind, p.path = other, ""
			}
			portions = append(portions, p)
		}
	}
	return portions
}

// weigh guesses how many of an output's lines each command printed, since nothing in it
// tells. A read has the lines that it asked for, and the others share the rest evenly.
func weigh(commands []command, text string) (weights []int) {
	lines := strings.Count(text, "\n") + 1
	rest, others := lines, 0
	for _, c := range commands {
		rest -= c.maxLines
		if c.maxLines == 0 {
			others++
		}
	}
	for _, c := range commands {
		weights = append(weights, cmp.Or(min(c.maxLines, lines), rest/max(others, 1)))
	}
	return weights
}
