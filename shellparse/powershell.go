package shellparse

import (
	"errors"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	ps "github.com/cymbal-hook/cymbal-hook/shellparse/internal/powershell"
)

// These cmdlets run their script blocks here and now, once for each item of their input.
const (
	forEachObject wordlist.List = "foreach-object foreach %"
	whereObject   wordlist.List = "where-object where ?"
)

// maxNodes bounds the parser's work, since an expression's parts aren't counted as words.
const maxNodes = 2 * maxWords

func (w *walker) walkPowerShell(script string, sh *shell, wire wiring) error {
	statements, err := ps.Parse(script, maxDepth, maxNodes)
	switch {
	case errors.Is(err, ps.ErrDepth):
		return limitError(maxDepth, "levels of nesting")
	case errors.Is(err, ps.ErrSize):
		return limitError(maxNodes, "words and expressions")
	}
	w.nodes(statements, sh, wire)
	return err
}

// captured is the wiring of a command whose output becomes a value.
func captured() wiring { return wiring{dialect: PowerShell, stdout: Captured} }

func (w *walker) nodes(list []*ps.Node, sh *shell, wire wiring) {
	for _, n := range list {
		w.node(n, sh, wire)
	}
}

// node walks a statement or an expression whose value goes where wire says. PowerShell
// has no subshells, so a change of location lasts unless it is in a background job.
func (w *walker) node(n *ps.Node, sh *shell, wire wiring) {
	if w.err != nil {
		return
	}
	if n.Redirected {
		wire.stdout = File
	}
	w.writes = w.writes || mayWrite(n)
	switch {
	case n.Kind == ps.Function || n.Kind == ps.Block: // It is only defined here.
	case n.Kind == ps.Command:
		w.command(n, sh, wire)
	case n.Kind == ps.Pipeline:
		w.stages(n.Parts, sh, wire)
	case n.Kind == ps.Chain || n.Kind == ps.And || n.Kind == ps.Group:
		w.nodes(n.Parts, sh, wire)
	case n.Kind == ps.Or || n.Kind == ps.Body:
		w.maybe(n.Parts, sh, wire)
	case n.Kind == ps.Assignment:
		w.assign(n, sh)
	case n.Kind == ps.Variable:
		w.replay(n, sh, wire)
	case n.Kind == ps.Operation && n.Text == ps.Step:
		w.nodes(n.Parts, sh, captured())
		sh.forget(n)
	case n.Kind == ps.Control && n.Text == "foreach":
		w.foreach(n, sh, wire)
	case n.Kind == ps.Control:
		w.control(n, sh, wire)
	case n.Kind == ps.Test:
		w.nodes(n.Parts, sh, tested())
	case n.Kind == ps.Background:
		w.nodes(n.Parts, sh.fork(), captured())
	case n.Kind == ps.Selection:
		wire.selects = n.Text + wire.selects
		w.node(n.Parts[0], sh, wire)
		w.nodes(n.Parts[1:], sh, captured())
	case n.Kind == ps.Operation && n.Text == "-join": // The lines are still all there.
		w.node(n.Parts[0], sh, wire)
		w.nodes(n.Parts[1:], sh, captured())
	default:
		w.nodes(n.Parts, sh, captured())
	}
	last := w.last // A command that names a target is no stage.
	w.nodes(n.Targets, sh, captured())
	w.last = last
}

// mayWrite reports whether a node redirects to a file, or calls a method that isn't known
// only to compute a value.
func mayWrite(n *ps.Node) bool {
	const discards wordlist.List = "$null nul /dev/null"
	const pureMethods = textMethods + " contains endswith equals indexof ismatch max min readalllines readalltext startswith"
	isFile := func(target *ps.Node) bool { return !discards.Has(strings.ToLower(target.Source)) }
	return slices.ContainsFunc(n.Targets, isFile) || n.Kind == ps.Call && !pureMethods.Has(methodName(n))
}

// tested is the wiring of a command whose output is a condition.
func tested() wiring {
	wire := captured()
	wire.condition = true
	return wire
}

// maybe walks statements that may not run.
func (w *walker) maybe(body []*ps.Node, sh *shell, wire wiring) {
	taken := sh.fork()
	wire.optional = true
	w.nodes(body, taken, wire)
	sh.rejoin(taken)
}

func (w *walker) control(n *ps.Node, sh *shell, wire wiring) {
	if loop, ok := sh.forLoop(n); ok {
		w.replayLoop(loop, sh, wire)
	}
	for i, part := range n.Parts {
		switch alwaysRuns := i == 0 && (n.Text == "try" || n.Text == "do") || part.Text == "finally"; {
		case alwaysRuns && part.Kind == ps.Body:
			w.nodes(part.Parts, sh, wire)
		case part.Kind == ps.Body || n.Text == "return":
			w.node(part, sh, wire)
		default:
			w.node(part, sh, captured())
		}
	}
}

func (w *walker) stages(stages []*ps.Node, sh *shell, wire wiring) {
	stage := wire
	stage.stdout, stage.selects = Pipe, ""
	var writers []*Command
	for i, n := range stages {
		if i == len(stages)-1 {
			stage.stdout, stage.selects = wire.stdout, wire.selects
		}
		first, firstReplay := len(w.commands), len(w.replays)
		loop, isLoop := sh.rangeLoop(stages[0], n)
		if isLoop && i == 1 {
			w.replayLoop(loop, sh, stage)
		}
		isReplaced := len(w.replays) > firstReplay // The replay stands for the loop's output.
		w.node(n, sh, stage)
		connect(writers, w.commands[first:])
		writers = w.replays[firstReplay:]
		if !isReplaced {
			writers = slices.Concat(writers, w.commands[first:])
		}
		stage.stdin, stage.xargs = File, false
		if slices.ContainsFunc(writers, func(c *Command) bool { return c.Stdout == Pipe && c.To == nil }) {
			stage.stdin = Pipe
		}
	}
}

// command records a command, and then the commands inside its arguments.
func (w *walker) command(n *ps.Node, sh *shell, wire wiring) {
	name, arguments := n.Parts[0], n.Parts[1:]
	if name.Kind == ps.Block { // & { … }
		wire.stdin, wire.xargs = Inherited, false
		before := sh.fork()
		w.nodes(name.Parts, sh, wire)
		sh.keepShared(before) // The block may have had variables of its own.
		w.nodes(arguments, sh, captured())
		w.last = nil
		return
	}
	args := appendArgs(make([]Word, 0, len(n.Parts)), name)
	params := make([]Param, 0, len(arguments))
	words := 1
	for _, argument := range arguments {
		args = appendArgs(args, argument)
		params = append(params, readParam(argument))
		words += max(1, len(params[len(params)-1].Values))
	}
	if !w.count(words) {
		return
	}
	c := w.run(args, sh, wire)
	variables := sh.variables
	w.node(name, sh, captured())
	var block Block
	for i, argument := range arguments {
		if argument.Kind == ps.Parameter && len(argument.Parts) > 0 {
			argument = argument.Parts[0]
		}
		if argument.Kind == ps.Block {
			block.add(argument)
		}
		first := len(w.commands)
		w.argument(PowerShell.programName(args[0]), argument, sh, wire)
		params[i].Commands = slices.Clip(w.commands[first:])
	}
	if c != nil {
		// The "--" that ends the parameters has done its work in the parser.
		c.Params = slices.DeleteFunc(params, func(p Param) bool { return p.Name == "-" })
		c.Variables, c.Block = variables, block
		sh.follow(c)
	}
	w.last = c
}

// argument walks the commands in an argument of the named command, whose wiring is wire.
func (w *walker) argument(name string, n *ps.Node, sh *shell, wire wiring) {
	switch {
	case n.Kind == ps.Block && forEachObject.Has(name):
		wire.xargs = true
		w.maybe(n.Parts, sh, wire)
	case n.Kind == ps.Block && whereObject.Has(name):
		w.maybe(n.Parts, sh, tested())
	default:
		w.node(n, sh, captured())
	}
}
