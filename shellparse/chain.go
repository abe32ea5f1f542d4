package shellparse

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

func isPipe(op syntax.BinCmdOperator) bool { return op == syntax.Pipe || op == syntax.PipeAll }

// links unrolls a chain of | or of && and ||, which the tree nests to the left,
// so that its length doesn't count as depth. The first link's X starts the chain.
func links(last *syntax.BinaryCmd) (chain []*syntax.BinaryCmd) {
	for link := last; ; {
		chain = append(chain, link)
		left, ok := link.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left.Op) != isPipe(last.Op) || len(link.X.Redirs) > 0 {
			slices.Reverse(chain)
			return chain
		}
		link = left
	}
}

func (w *walker) list(last *syntax.BinaryCmd, sh *shell, wire wiring) {
	chain := links(last)
	w.stmt(chain[0].X, sh, wire)
	for _, link := range chain {
		if link.Op == syntax.OrStmt {
			w.branch([]*syntax.Stmt{link.Y}, sh, wire)
		} else {
			w.stmt(link.Y, sh, wire)
		}
	}
}

func (w *walker) pipeline(last *syntax.BinaryCmd, sh *shell, wire wiring) {
	chain := links(last)
	stage := wire
	stage.Stdout, stage.Select = Pipe, ""
	writers := len(w.commands)
	w.stmt(chain[0].X, sh.fork(), stage)
	stage.Stdin = Pipe
	for _, link := range chain {
		if link == last {
			stage.Stdout, stage.Select = wire.Stdout, wire.Select
		}
		readers := len(w.commands)
		w.stmt(link.Y, sh.fork(), stage)
		connect(w.commands[writers:readers], w.commands[readers:])
		writers = readers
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
