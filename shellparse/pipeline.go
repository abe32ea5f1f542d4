package shellparse

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// stagesOf unrolls a pipeline, which the tree nests to the left.
func stagesOf(stmt *syntax.Stmt) []*syntax.Stmt {
	if pipe, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && (pipe.Op == syntax.Pipe || pipe.Op == syntax.PipeAll) {
		return append(stagesOf(pipe.X), pipe.Y)
	}
	return []*syntax.Stmt{stmt}
}

// pipeline walks some stages in either dialect, and connects each to the next.
func (w *walker) pipeline(stages int, wire wiring, walkStage func(i int, stage wiring)) {
	stage := wire
	stage.Stdout, stage.Select = Pipe, ""
	lacksReader := func(c *Command) bool { return c.Stdout == Pipe && c.To == nil }
	var writers []*Command
	for i := range stages {
		if i == stages-1 {
			stage.Stdout, stage.Select = wire.Stdout, wire.Select
		}
		first, firstReplay := len(w.commands), len(w.replays)
		walkStage(i, stage)
		connect(writers, w.commands[first:])
		writers = keep(slices.Concat(w.replays[firstReplay:], w.commands[first:]), lacksReader)
		stage.Stdin, stage.Xargs = Pipe, false
		if len(writers) == 0 && wire.Dialect == PowerShell { // The stage was a value.
			stage.Stdin = File
		}
	}
}

// connect joins the writers of one stage to the readers of the next that lack a writer.
func connect(writers, readers []*Command) {
	readers = keep(readers, func(c *Command) bool { return c.Stdin == Pipe && c.From == nil })
	isShared := isGroup(writers) || isGroup(readers)
	for _, c := range writers {
		c.SharesPipe = isShared
		if len(readers) > 0 {
			c.To = readers[0]
		}
	}
	for _, c := range readers {
		if len(writers) > 0 {
			c.From = writers[len(writers)-1]
		}
	}
}

// keep returns a new slice of the wanted items.
func keep[T any](items []T, isWanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !isWanted(item) })
}

// isGroup reports whether one end of a pipe has several commands. A ForEach-Object is one
// with the commands in its block.
func isGroup(end []*Command) bool {
	return len(keep(end, func(c *Command) bool { return !c.Xargs || c.Dialect != PowerShell })) > 1
}
