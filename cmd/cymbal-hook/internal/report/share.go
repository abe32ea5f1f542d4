package report

import (
	"cmp"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
)

// A portion is a command's part of a result. Its count is 0 if the command has had one before.
type portion struct {
	command
	Amount
	status   transcripts.Status // of a query
	isShared bool
}

// share divides a result between the commands of a call.
func share(lines []line, outputs []transcripts.Output, isPoll bool) (portions []portion) {
	if len(lines) != len(outputs) { // then nothing tells which line printed what
		var all line
		for _, l := range lines {
			all.commands = append(all.commands, l.commands...)
		}
		lines, outputs = []line{all}, []transcripts.Output{join(outputs)}
	}
	for i, o := range outputs {
		commands := lines[i].commands
		if len(commands) == 0 {
			commands = []command{{kind: other}}
		}
		// A lone read that fails prints only an error, as does any call that is denied.
		hasFailed := o.Status != transcripts.Succeeded && o.Status != transcripts.Running
		readNothing := o.Status == transcripts.Denied || hasFailed && len(commands) == 1
		for j, bytes := range transcripts.Divide(o.Bytes, weigh(commands, o.Text)) {
			p := portion{command: commands[j], Amount: Amount{Count: 1, Bytes: int64(bytes)}, isShared: len(commands) > 1}
			if isPoll {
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

func join(outputs []transcripts.Output) (all transcripts.Output) {
	var texts []string
	for _, o := range outputs {
		texts = append(texts, o.Text)
		all.Bytes += o.Bytes
		all.Status = max(all.Status, o.Status)
	}
	all.Text = strings.Join(texts, "")
	return all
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
