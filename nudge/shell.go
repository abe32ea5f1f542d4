package nudge

import (
	"cmp"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// pagers pass on enough of their input that the agent still reads the result.
const pagers wordlist.List = "bat cat column cut fold head less more nl sed sort tac tail tee tr uniq"

// Each search and read looks along its pipeline, and many can share one, as in
// { a; b; } | c. These limits bound that work.
const (
	maxStages     = 16
	maxStageArgs  = 256
	maxStageBytes = 256 << 10 // in all of a report, counted each time a stage is looked at
)

var errPipelines = fmt.Errorf("%w: its pipelines are too long to follow", shellparse.ErrLimit)

// canFollow counts c's pipeline against maxStageBytes, and reports whether it is within that.
func (a *analysis) canFollow(c *shellparse.Command) bool {
	a.countStages(c.From, c.To)
	for i := 0; len(c.Variables) > 0 && i < len(c.Params); i++ {
		if values := c.Params[i].Values; len(values) == 1 { // The pipeline that filled a variable is read again.
			a.countStages(sourceOf(c, values[0]), nil)
		}
	}
	if a.stageBytes > maxStageBytes {
		a.report.Err = errPipelines
	}
	return a.stageBytes <= maxStageBytes
}

// countStages adds up the stages backwards from one command, and forwards from another.
func (a *analysis) countStages(from, to *shellparse.Command) {
	for stages := 0; stages < maxStages && (from != nil || to != nil) && a.stageBytes <= maxStageBytes; stages++ {
		if from != nil {
			a.stageBytes, from = a.stageBytes+argBytes(from), from.From
		}
		if to != nil {
			a.stageBytes, to = a.stageBytes+argBytes(to), to.To
		}
	}
}

func argBytes(c *shellparse.Command) (bytes int) {
	for _, arg := range c.Args {
		bytes += len(arg.Text) + len(" ")
	}
	return bytes
}

// command records the read or the search that a command is, or the one it runs with -exec.
func (a *analysis) command(c *shellparse.Command) {
	if c.Name() == "cymbal" {
		a.readCymbal(c)
		return
	}
	if a.isFull() || !a.canFollow(c) || a.reads(c) {
		return
	}
	inv := invoke(c)
	if inv == nil || inv.onlyListsFolder() {
		return
	}
	if inv.exec != nil {
		inner := shellparse.Command{Args: inv.exec, Dir: c.Dir, Dialect: c.Dialect}
		if exec := invoke(&inner); exec != nil && !exec.lists {
			exec.takeFilesFrom(inv)
			inv = exec
		}
	}
	switch {
	case inv.lists:
	case c.Xargs && c.Dialect == shellparse.PowerShell && len(inv.Paths) > 0:
		inv.takeItems(c)
	case c.Xargs:
		if lister := upstream(c); lister != nil {
			inv.takeFilesFrom(lister)
		} else {
			inv.fail(Unreadable)
		}
	case !inv.fed && inv.filters(c):
		inv.reason = Filter
	}
	if inv.exec != nil || !isSeen(c) {
		inv.fail(Consumed)
	}
	a.add(inv.Search, cmp.Or(inv.reason, inv.pathReason(), inv.patternReason))
}

// upstream finds the find or fd whose list of files reaches c.
func upstream(c *shellparse.Command) *invocation {
	for range maxStages {
		if c = c.From; c == nil || len(c.Args) > maxStageArgs {
			break
		}
		if inv := invoke(c); inv != nil && inv.lists && inv.exec == nil {
			return inv
		}
		if !passesOn(c) {
			break
		}
	}
	return nil
}

// isSeen reports whether c's output reaches the agent.
func isSeen(c *shellparse.Command) bool {
	for range maxStages {
		if !keepsResult(c.Select) {
			break
		}
		if c.Condition || c.Stdout != shellparse.Pipe {
			return !c.Condition && c.Stdout == shellparse.Inherited
		}
		if c = c.To; c == nil || !passesOn(c) {
			break
		}
	}
	return false
}

// passesOn reports whether a stage of a pipeline prints lines of its input.
func passesOn(c *shellparse.Command) bool {
	if c.Xargs || len(c.Args) > maxStageArgs {
		return false
	}
	if pagers.Has(c.Name()) || cmdletPassesOn(c) {
		return true
	}
	inv := invoke(c)
	return inv != nil && !inv.lists && !inv.fed && !inv.CountOnly && inv.filters(c)
}

// readCommands records what the commands of a call's line or argv do.
func (a *analysis) readCommands(call Call) {
	commands, err := parse(call)
	a.report.Err = cmp.Or(err, a.report.Err)
	for _, command := range commands {
		a.command(command)
	}
}

func parse(call Call) ([]*shellparse.Command, error) {
	if len(call.Argv) > 0 {
		return call.Dialect.ParseArgs(call.Argv)
	}
	return call.Dialect.Parse(call.Line)
}
