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
	stage.stdout, stage.selects = Pipe, ""
	writers := len(w.commands)
	w.stmt(chain[0].X, sh.fork(), stage)
	stage.stdin = Pipe
	for _, link := range chain {
		if link == last {
			stage.stdout, stage.selects = wire.stdout, wire.selects
		}
		readers := len(w.commands)
		w.stmt(link.Y, sh.fork(), stage)
		connect(w.commands[writers:readers], w.commands[readers:])
		writers = readers
	}
}

// connect joins the loose ends of two neighbouring stages.
func connect(writers, readers []*Command) {
	writers = keep(writers, func(c *Command) bool { return c.Stdout == Pipe && c.To == nil })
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

func keep(commands []*Command, isWanted func(*Command) bool) []*Command {
	return slices.DeleteFunc(slices.Clone(commands), func(c *Command) bool { return !isWanted(c) })
}

// isGroup reports whether one end of a pipe has several commands. A ForEach-Object is one
// with the commands in its block.
func isGroup(end []*Command) bool {
	return len(keep(end, func(c *Command) bool { return !c.Xargs || c.Dialect != PowerShell })) > 1
}
