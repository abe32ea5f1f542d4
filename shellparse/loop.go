package shellparse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	ps "github.com/cymbal-hook/cymbal-hook/shellparse/internal/powershell"
)

// This file finds the PowerShell loops that print a slice of a variable. Both of these are
// replayed as $lines[10..19] is:
//
//	for ($i = 10; $i -lt 20; $i++) { "$i $($lines[$i])" }
//	11..20 | % { '{0}: {1}' -f $_, $lines[$_ - 1] }

// A countingLoop gives its counter each number from first to last.
type countingLoop struct {
	counter     string
	first, last int
	body        []*ps.Node
}

// forLoop reads a for statement that counts up by one between known numbers.
func (sh *shell) forLoop(n *ps.Node) (loop countingLoop, ok bool) {
	if n.Text != "for" || len(n.Parts) != 4 {
		return loop, false
	}
	start, test, step := n.Parts[0], n.Parts[1], n.Parts[2]
	isBound := test.Kind == ps.Operation && (test.Text == "-lt" || test.Text == "-le") && len(test.Parts) == 3
	if start.Kind != ps.Assignment || !isBound {
		return loop, false
	}
	counter := start.Parts[0].Source
	first, hasFirst := sh.number(start.Parts[1])
	last, hasLast := sh.number(test.Parts[2])
	if test.Text == "-lt" {
		last--
	}
	counts := test.Parts[0].Source == counter && strings.TrimSpace(step.Source) == counter+"++"
	return countingLoop{counter, first, last, n.Parts[3].Parts}, hasFirst && hasLast && counts
}

// rangeLoop reads two stages of a pipeline, if they are a range and a ForEach-Object.
func (sh *shell) rangeLoop(numbers, each *ps.Node) (loop countingLoop, ok bool) {
	isRange := numbers.Kind == ps.Operation && numbers.Text == ".." && len(numbers.Parts) == 3
	if !isRange || len(each.Parts) != 2 || each.Redirected || each.Parts[1].Kind != ps.Block ||
		!forEachObject.Has(strings.ToLower(each.Parts[0].Text)) {
		return loop, false
	}
	first, hasFirst := sh.number(numbers.Parts[0])
	last, hasLast := sh.number(numbers.Parts[2])
	return countingLoop{"$_", first, last, each.Parts[1].Parts}, hasFirst && hasLast
}

// number returns the value of a whole number, or of a variable that holds one.
func (sh *shell) number(n *ps.Node) (int, bool) {
	text := n.Source
	if n.Kind == ps.Variable {
		text = sh.variables[strings.ToLower(text)].Text
	}
	number, err := strconv.ParseUint(text, 10, 30)
	return int(number), err == nil
}

// replayLoop replays the variable that a loop prints an item of each time round. With more
// than one statement in the body, there is no telling whether it does.
func (w *walker) replayLoop(loop countingLoop, sh *shell, wire wiring) {
	if len(loop.body) != 1 || !isText(loop.body[0]) {
		return
	}
	var item *ps.Node
	var offset int
	holds(loop.body[0], func(n *ps.Node) bool {
		if n.Kind != ps.Selection || n.Parts[0].Kind != ps.Variable {
			return false
		}
		// The index is the counter, or one less if the counter numbers lines from 1.
		indexes := []string{"[" + loop.counter + "]", "[" + loop.counter + "-1]"}
		offset = slices.Index(indexes, strings.ReplaceAll(n.Text, " ", ""))
		if offset >= 0 {
			item = n
		}
		return item != nil
	})
	if item != nil {
		wire.selects = fmt.Sprintf("[%d..%d]", loop.first-offset, loop.last-offset) + wire.selects
		w.replay(item.Parts[0], sh, wire)
	}
}
