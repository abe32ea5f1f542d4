package report

import (
	"cmp"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A command is one search, read or query that nudge found in a call.
type command struct {
	kind kind
	path string // of a read
}

func commandsOf(report nudge.Report) (commands []command) {
	if report.RunsCymbal {
		commands = append(commands, command{kind: query})
	}
	for _, f := range report.Searches {
		if f.Reason != nudge.Filter { // go test | grep FAIL prints the tests' output
			commands = append(commands, command{kind: search})
		}
	}
	for _, f := range report.Reads {
		switch f.Reason {
		case nudge.Consumed: // the agent doesn't see it
		case nudge.UnknownLength, nudge.Outside, nudge.Unindexed, nudge.Generated: // source costs the same wherever it is
			// Several ranges of one file are one read.
			if read := (command{readKind(f.Read), cmp.Or(f.File, f.Read.Path)}); !slices.Contains(commands, read) {
				commands = append(commands, read)
			}
		default:
			commands = append(commands, command{kind: other})
		}
	}
	return commands
}

func readKind(r nudge.Read) kind {
	// A host's tool stops here when it is asked for a whole file.
	const hostsLimit = 2000
	if r.First <= 1 && (r.Last == 0 || r.Last >= hostsLimit) && r.Tail == 0 && r.Bytes == 0 {
		return wholeRead
	}
	return rangedRead
}

// A portion is a command's part of a result.
type portion struct {
	command
	bytes    int64
	status   transcripts.Status
	isShared bool
}

// share divides a result between the commands of its calls.
func share(calls [][]command, outputs []transcripts.Output) (portions []portion) {
	if len(calls) == len(outputs) {
		for i, commands := range calls {
			portions = append(portions, divide(commands, outputs[i])...)
		}
		return portions
	}
	var all transcripts.Output
	for _, output := range outputs {
		all = transcripts.Output{
			Bytes: all.Bytes + output.Bytes, Status: max(all.Status, output.Status), Opening: cmp.Or(all.Opening, output.Opening),
		}
	}
	return divide(slices.Concat(calls...), all)
}

// divide splits one output evenly, since nothing in it tells which command printed what.
func divide(commands []command, output transcripts.Output) (portions []portion) {
	// A lone read that fails prints only an error, as does any call that is denied.
	hasFailed := output.Status != transcripts.Succeeded && output.Status != transcripts.Running
	readNothing := output.Status == transcripts.Denied || hasFailed && len(commands) == 1
	if len(commands) == 0 {
		commands = []command{{kind: other}}
	}
	for i, c := range commands {
		p := portion{c, int64(output.Bytes / len(commands)), output.Status, len(commands) > 1}
		if i < output.Bytes%len(commands) {
			p.bytes++
		}
		if c.kind == query {
			p.status = queryStatus(output)
		} else if c.path != "" && readNothing {
			p.command = command{kind: other}
		}
		portions = append(portions, p)
	}
	return portions
}
