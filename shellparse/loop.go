package shellparse

import (
	"fmt"
	"strconv"
	"strings"

	ps "github.com/cymbal-hook/cymbal-hook/internal/powershell"
)

// foreach walks a PowerShell foreach loop, whose variable holds each of the items in turn.
func (w *walker) foreach(header, body *ps.Node, sh *shell, wire wiring) {
	name, items := header.Parts[0], header.Parts[1]
	w.node(items, sh, captured())
	item := variable{from: w.valueOf(items, sh).from, isItem: true}
	sh.forget(name)
	inside := sh.fork()
	inside.set(name.Source, item)
	w.node(body, inside, wire)
	sh.rejoin(inside)
}

// replayFor replays $lines[10..19] for a loop such as
//
//	for ($i = 10; $i -lt 20; $i++) { "$i $($lines[$i])" }
func (w *walker) replayFor(header, body *ps.Node, sh *shell, wire wiring) {
	start, test, step := header.Parts[0], header.Parts[1], header.Parts[2]
	if start.Kind != ps.Assignment || !test.IsBinary("-lt -le") {
		return
	}
	counter := start.Parts[0].Source
	first, hasFirst := sh.number(start.Parts[1])
	last, hasLast := sh.number(test.Parts[1])
	if test.Text == "-lt" {
		last--
	}
	if hasFirst && hasLast && test.Parts[0].Source == counter && step.Source == counter+"++" {
		w.replaySlice(body, counter, first, last, sh, wire)
	}
}

// replayRange does the same for two stages such as
//
//	11..20 | % { '{0}: {1}' -f $_, $lines[$_ - 1] }
func (w *walker) replayRange(numbers, each *ps.Node, sh *shell, wire wiring) {
	if !numbers.IsBinary("..") || len(each.Parts) != 2 || each.Redirected || !ps.ForEachObject.Has(strings.ToLower(each.Parts[0].Text)) {
		return
	}
	first, hasFirst := sh.number(numbers.Parts[0])
	last, hasLast := sh.number(numbers.Parts[1])
	if hasFirst && hasLast {
		w.replaySlice(each.Parts[1], "$_", first, last, sh, wire)
	}
}

// number returns the value of a whole number, or of a variable that holds one.
func (sh *shell) number(n *ps.Node) (int, bool) {
	text := n.Source
	if n.Kind == ps.Variable {
		text = sh.variables.get(text).text
	}
	number, err := strconv.ParseUint(text, 10, 30)
	return int(number), err == nil
}

// replaySlice replays the variable that a loop prints an item of each time round. Unless its
// body is one expression, there is no telling whether it does.
func (w *walker) replaySlice(body *ps.Node, counter string, first, last int, sh *shell, wire wiring) {
	isStatement := func(n *ps.Node) bool { return n.Kind == ps.Command || n.Kind == ps.Control }
	if len(body.Parts) != 1 || !body.Prints() || body.Echoed(isStatement) != nil {
		return
	}
	// The index is the counter, or one less if the counter numbers lines from 1.
	for offset, index := range []string{"[" + counter + "]", "[" + counter + "-1]"} {
		item := body.Echoed(func(n *ps.Node) bool { return n.Kind == ps.Selection && strings.ReplaceAll(n.Text, " ", "") == index })
		if item != nil {
			wire.Select = fmt.Sprintf("[%d..%d]", first-offset, last-offset) + wire.Select
			w.replay(item.Parts[0], sh, wire)
			return
		}
	}
}
