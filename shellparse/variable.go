package shellparse

import (
	"maps"
	"strings"

	ps "github.com/cymbal-hook/cymbal-hook/shellparse/internal/powershell"
)

// A Variable is what an earlier statement of the line put in a PowerShell variable.
type Variable struct {
	// Text is the value, if that is a string or a number that was written out.
	Text string
	// From is the command whose output it holds, or else nil. A foreach loop's variable
	// holds that output one item at a time.
	From *Command

	isItem bool
}

// maxVariables bounds the cost of copying them at each assignment.
const maxVariables = 16

// set gives a variable a value, or with the zero value forgets it. It makes a new map,
// since earlier commands share the old one.
func (sh *shell) set(name string, value Variable) {
	name = strings.ToLower(name)
	_, isKnown := sh.variables[name]
	// A name with a colon or braces, such as $env:a or ${a}, is left unknown.
	isKept := value != Variable{} && !strings.ContainsAny(name, ":{") && name != "$null" &&
		(isKnown || len(sh.variables) < maxVariables)
	if !isKnown && !isKept {
		return
	}
	variables := make(map[string]Variable, len(sh.variables)+1)
	maps.Copy(variables, sh.variables)
	delete(variables, name)
	if isKept {
		variables[name] = value
	}
	sh.variables = variables
}

// forget drops the variables that an expression changes.
func (sh *shell) forget(target *ps.Node) {
	if target.Kind == ps.Variable {
		name := strings.Trim(target.Source, "${}")
		sh.set("$"+name[strings.LastIndexByte(name, ':')+1:], Variable{}) // $script:a may be $a.
	}
	for _, part := range target.Parts {
		sh.forget(part)
	}
}

// keepShared forgets the variables that have other values in another shell.
func (sh *shell) keepShared(other *shell) {
	for name, value := range sh.variables {
		if other.variables[name] != value {
			sh.set(name, Variable{})
		}
	}
}

func (w *walker) assign(n *ps.Node, sh *shell) {
	target, source := n.Parts[0], n.Parts[1]
	w.node(target, sh, captured())
	value := w.value(source, sh)
	sh.forget(target)
	if target.Kind == ps.Variable && n.Text == "=" {
		sh.set(target.Source, value)
	}
}

// value walks a statement whose output is kept, and returns what is known of that.
func (w *walker) value(n *ps.Node, sh *shell) Variable {
	w.node(n, sh, captured())
	for !n.Redirected && len(n.Parts) > 0 && (n.Kind == ps.Pipeline || n.Kind == ps.Group && len(n.Parts) == 1) {
		n = n.Parts[len(n.Parts)-1]
	}
	switch {
	case n.Redirected:
	case n.Kind == ps.Bare || n.Kind == ps.Quoted:
		return Variable{Text: n.Text}
	case n.Kind == ps.Variable:
		return sh.variables[strings.ToLower(n.Source)]
	case n.Kind == ps.Command:
		return Variable{From: w.last}
	}
	return Variable{}
}

// foreach walks a loop, whose parts are its variable, its items and its body.
func (w *walker) foreach(n *ps.Node, sh *shell, wire wiring) {
	variable, items := n.Parts[0], w.value(n.Parts[1], sh)
	sh.forget(variable)
	inside := sh.fork()
	if items.From != nil {
		inside.set(variable.Source, Variable{From: items.From, isItem: true})
	}
	w.node(n.Parts[2], inside, wire)
	sh.rejoin(inside)
}

// replay records that a variable is printed or piped, if it holds a command's output.
func (w *walker) replay(n *ps.Node, sh *shell, wire wiring) {
	variable := sh.variables[strings.ToLower(n.Source)]
	isPassedOn := wire.stdout == Inherited || wire.stdout == Pipe
	if variable.From == nil || variable.isItem || !isPassedOn {
		return
	}
	again := *variable.From
	again.Stdout, again.Select, again.Optional, again.Replays = wire.stdout, wire.selects, wire.optional, nil
	variable.From.Replays = append(variable.From.Replays, &again)
	w.replays = append(w.replays, &again)
}
