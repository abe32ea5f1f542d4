package tools

import (
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// pagers pass on enough of their input that the agent still reads the result.
const pagers wordlist.List = "bat cat column cut fold head less more nl sed sort tac tail tee tr uniq"

// upstream finds the find or fd whose list of files reaches c.
func upstream(c *shellparse.Command) *searchCommand {
	for c = c.From; c != nil; c = c.From {
		if s := parseSearch(c); s != nil && s.lists && s.exec == nil {
			return s
		}
		if !passesOn(c) {
			break
		}
	}
	return nil
}

// isSeen reports whether c's output reaches the agent.
func isSeen(c *shellparse.Command) bool {
	for ; keepsResult(c.Select) && !c.Condition; c = c.To {
		if c.To == nil || !passesOn(c.To) {
			return c.Stdout == shellparse.Inherited
		}
	}
	return false
}

// passesOn reports whether a stage of a pipeline prints lines of its input.
func passesOn(c *shellparse.Command) bool {
	if c.Xargs {
		return false
	}
	if pagers.Has(c.Name()) || cmdletPassesOn(c) {
		return true
	}
	s := parseSearch(c)
	return s != nil && !s.lists && !s.fed && !s.takesList && !s.CountOnly && s.filters(c)
}
