package integrations

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// Wired reports what a host that works in dir would load of ours, at any scope: hooks
// that nudge it, and a rules file with the primer. Both are false for an unknown host.
//
// It is quick enough for a hook to call. It runs nothing, writes nothing and passes over
// files of more than 64 KiB. [Doctor] is the thorough check.
func Wired(hostName, dir string) (hooks, rules bool) {
	m, selected, err := prepare(Options{Dir: dir, Program: bareName}, []string{hostName})
	if err != nil {
		return false, false
	}
	h := selected[0]
	for _, s := range m.sites(h) {
		hooks, rules = hooks || anyLoaded(h.hooks, s), rules || anyLoaded(h.rules, s)
	}
	return hooks, rules
}

func anyLoaded(targets func(site) []target, s site) bool {
	return slices.ContainsFunc(ask(targets, s), func(t target) bool {
		file, ok := t.(loadable)
		return ok && file.isLoaded(s.machine)
	})
}

// A loadable is a target that can tell cheaply whether the host would load it.
type loadable interface{ isLoaded(machine) bool }

func (t settings) isLoaded(m machine) bool {
	doc := edit.ParseJSON(edit.PeekSmall(t.path), nil)
	toolUse, _ := t.protocol.Event(protocol.ToolUse)
	if len(serving(t.hooks(m, doc), event{toolUse, t.protocol})) == 0 || doc.Err() != nil {
		return false
	}
	why, _ := t.whySkipped(doc)
	return why == ""
}
