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

func (w *walker) pipeline(stages []*syntax.Stmt, sh *shell, wire wiring) {
	stage := wire
	stage.Stdout, stage.Select = Pipe, ""
	var writers []*Command
	for i, stmt := range stages {
		if i == len(stages)-1 {
			stage.Stdout, stage.Select = wire.Stdout, wire.Select
		}
		first := len(w.commands)
		w.stmt(stmt, sh.fork(), stage)
		connect(writers, w.commands[first:])
		writers, stage.Stdin = w.commands[first:], Pipe
	}
}

// connect joins the loose ends of two neighbouring stages.
func connect(writers, readers []*Command) {
	writers = keep(writers, lacksReader)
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

func lacksReader(c *Command) bool { return c.Stdout == Pipe && c.To == nil }

// keep returns a new slice of the wanted items.
func keep[T any](items []T, isWanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !isWanted(item) })
}

// isGroup reports whether one end of a pipe has several commands. A ForEach-Object is one
// with the commands in its block.
func isGroup(end []*Command) bool {
	return len(keep(end, func(c *Command) bool { return !c.Xargs || c.Dialect != PowerShell })) > 1
}
