package shellparse

import (
	"slices"
	"strings"

	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
)

// A variable is what an earlier statement of the line put in a PowerShell variable.
type variable struct {
	name   string   // in lower case, such as "$path"
	text   string   // the value, if that is a string or a number that was written out
	from   *Command // the command whose output it holds, if any
	isItem bool     // it holds that output one item at a time, as in a foreach loop
}

// variables are never changed in place, since earlier commands share them.
type variables []variable

// maxVariables bounds the cost of copying them at each assignment.
const maxVariables = 16

// get returns the zero value for a variable that isn't known.
func (all variables) get(name string) variable {
	for _, v := range all {
		if strings.EqualFold(v.name, name) {
			return v
		}
	}
	return variable{}
}

// set gives a value to a variable that has none.
func (sh *shell) set(name string, v variable) {
	v.name = strings.ToLower(name)
	isPlain := !strings.ContainsAny(name, ":{") && v.name != "$null" // unlike $env:a and ${a}
	if isPlain && (v.text != "" || v.from != nil) && len(sh.variables) < maxVariables {
		sh.variables = append(slices.Clip(sh.variables), v)
	}
}

// forget drops the variables that an expression changes.
func (sh *shell) forget(target *ps.Node) {
	if target.Kind == ps.Variable {
		name := strings.Trim(target.Source, "${}")
		name = "$" + name[strings.LastIndexByte(name, ':')+1:] // $script:a may be $a.
		sh.variables = keep(sh.variables, func(v variable) bool { return !strings.EqualFold(v.name, name) })
	}
	for _, part := range target.Parts {
		sh.forget(part)
	}
}

// keepShared forgets the variables that have other values in another shell.
func (sh *shell) keepShared(other *shell) {
	sh.variables = keep(sh.variables, func(v variable) bool { return slices.Contains(other.variables, v) })
}

// valueOf returns what is known of the output of a statement that has been walked.
func (w *walker) valueOf(n *ps.Node, sh *shell) variable {
	switch {
	case n.Redirected:
		return variable{}
	case n.Kind == ps.Pipeline, n.Kind == ps.Group && len(n.Parts) == 1:
		return w.valueOf(n.Parts[len(n.Parts)-1], sh)
	case n.Kind == ps.Bare, n.Kind == ps.Quoted:
		return variable{text: n.Text}
	case n.Kind == ps.Variable:
		return sh.variables.get(n.Source)
	}
	return variable{from: w.commandOf[n]}
}

func (w *walker) assign(n *ps.Node, sh *shell) {
	w.nodes(n.Parts, sh, captured())
	target, value := n.Parts[0], w.valueOf(n.Parts[1], sh)
	sh.forget(target)
	if target.Kind == ps.Variable && n.Text == "=" {
		sh.set(target.Source, value)
	}
}

// replay records that a variable is printed or piped, if it holds a command's output.
func (w *walker) replay(n *ps.Node, sh *shell, wire wiring) {
	v := sh.variables.get(n.Source)
	isPassedOn := wire.Stdout == Inherited || wire.Stdout == Pipe
	if v.from == nil || v.isItem || !isPassedOn {
		return
	}
	again := *v.from
	again.Stdout, again.Select, again.Optional, again.Replays = wire.Stdout, wire.Select, wire.Optional, nil
	v.from.Replays = append(v.from.Replays, &again)
	w.replays = append(w.replays, &again)
}
