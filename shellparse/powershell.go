package shellparse

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

func (w *walker) walkPowerShell(script string, sh *shell, wire wiring) error {
	statements, err := ps.Parse(script)
	if errors.Is(err, ps.ErrLimit) {
		return fmt.Errorf("%w: %w", ErrLimit, err)
	}
	w.nodes(statements, sh, wire)
	return err
}

// captured is the wiring of a command whose output becomes a value.
func captured() wiring { return wiring{Dialect: PowerShell, Stdout: Captured} }

// tested is the wiring of a command whose output is a condition.
func tested() wiring { return wiring{Dialect: PowerShell, Stdout: Captured, Condition: true} }

func (w *walker) nodes(list []*ps.Node, sh *shell, wire wiring) {
	for _, n := range list {
		w.node(n, sh, wire)
	}
}

// node walks a statement or an expression whose value goes where wire says. PowerShell
// has no subshells, so a change of location lasts.
func (w *walker) node(n *ps.Node, sh *shell, wire wiring) {
	if w.err != nil {
		return
	}
	if n.Redirected {
		wire.Stdout = File
	}
	w.writes = w.writes || n.HasEffect() || slices.ContainsFunc(n.Targets, isFile)
	switch {
	case n.Kind == ps.Block: // It is only defined here.
	case n.Kind == ps.Command:
		w.command(n, sh, wire)
	case n.Kind == ps.Pipeline:
		w.stages(n.Parts, sh, wire)
	case n.Kind == ps.Control && n.Text == "foreach":
		w.foreach(n.Parts[0], n.Parts[1], sh, wire)
	case n.Kind == ps.Control && n.Text == "for":
		w.replayFor(n.Parts[0], n.Parts[1], sh, wire)
		w.nodes(n.Parts, sh, wire)
	case n.Kind == ps.Control, n.Kind == ps.Group:
		w.nodes(n.Parts, sh, wire)
	case n.Kind == ps.Test:
		w.nodes(n.Parts, sh, tested())
	case n.Kind == ps.Body:
		w.maybe(n.Parts, sh, wire)
	case n.Kind == ps.Assignment:
		w.assign(n, sh)
	case n.Kind == ps.Variable:
		w.replay(n, sh, wire)
	case n.Kind == ps.Operation && n.Text == ps.Step:
		w.nodes(n.Parts, sh, captured())
		sh.forget(n)
	case n.Kind == ps.Selection:
		wire.Select = n.Text + wire.Select
		fallthrough
	case n.IsBinary("-join"): // The lines are still all there.
		w.node(n.Parts[0], sh, wire)
		w.nodes(n.Parts[1:], sh, captured())
	default:
		w.nodes(n.Parts, sh, captured())
	}
	w.nodes(n.Targets, sh, captured())
}

// isFile reports whether the target of a redirect keeps what it gets.
func isFile(target *ps.Node) bool {
	const discards wordlist.List = "$null nul /dev/null"
	return !discards.Has(strings.ToLower(target.Source))
}

// maybe walks statements that may not run.
func (w *walker) maybe(body []*ps.Node, sh *shell, wire wiring) {
	taken := sh.fork()
	wire.Optional = true
	w.nodes(body, taken, wire)
	sh.rejoin(taken)
}

func (w *walker) stages(stages []*ps.Node, sh *shell, wire wiring) {
	w.pipeline(len(stages), wire, func(i int, stage wiring) {
		replays := len(w.replays)
		if i == 1 {
			w.replayRange(stages[0], stages[1], sh, stage)
		}
		if len(w.replays) > replays { // The replay stands for the loop's output.
			stage.Stdout = Captured
		}
		w.node(stages[i], sh, stage)
	})
}

// command records a command, and then the commands inside its arguments.
func (w *walker) command(n *ps.Node, sh *shell, wire wiring) {
	name, arguments := n.Parts[0], n.Parts[1:]
	if name.Kind == ps.Block { // & { … }
		wire.Stdin, wire.Xargs = Inherited, false
		before := sh.fork()
		w.nodes(name.Parts, sh, wire)
		sh.keepShared(before) // The block may have had variables of its own.
		w.nodes(arguments, sh, captured())
		return
	}
	var args []Word
	for _, part := range n.Parts {
		args = append(args, programArgs(part)...)
		w.count(len(attachedValue(part).Items()))
	}
	c, variables := w.run(args, sh, wire), sh.variables
	var params []Param
	w.node(name, sh, captured())
	for _, argument := range arguments {
		w.argument(PowerShell.programName(args[0]), attachedValue(argument), sh, wire)
		params = w.appendParam(params, argument, sh)
	}
	if c != nil {
		c.Params, c.variables, w.commandOf[n] = params, variables, c
		sh.follow(c)
	}
}

// argument walks the commands in an argument of the named command, whose wiring is wire.
func (w *walker) argument(name string, n *ps.Node, sh *shell, wire wiring) {
	switch {
	case n.Kind == ps.Block && ps.ForEachObject.Has(name):
		wire.Xargs = true
		w.maybe(n.Parts, sh, wire)
	case n.Kind == ps.Block && ps.WhereObject.Has(name):
		w.maybe(n.Parts, sh, tested())
	default:
		w.node(n, sh, captured())
	}
}
