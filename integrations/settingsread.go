package integrations

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// A hook is an entry in a settings file.
type hook struct {
	reading
	event       string
	path, group edit.Path // the same, unless entries are grouped
	lines       [len(lineKeys)]string
	matcher     string
}

// belongsTo reports whether the entry runs that owner's hook and nothing else.
func (h hook) belongsTo(o owner) bool { return h.owner == o && !h.mixed }

// hasRetiredMatcher reports whether the matcher is still an earlier release's.
func (h hook) hasRetiredMatcher(e event) bool {
	return !h.mixed && h.matcher != e.matcher() && slices.Contains(e.releasedMatchers(), h.matcher)
}

// serving returns the entries that run our hook for an event.
func serving(hooks []hook, e event) []hook {
	return slices.DeleteFunc(slices.Clone(hooks), func(h hook) bool {
		return !e.isServedAt(h.event) || h.owner != ours || h.verb != e.verb()
	})
}

// isServedAt reports whether a hook at the named event does this one's job. A note may
// come before or after the tool, so a user may have moved it from one to the other.
func (e event) isServedAt(name string) bool {
	other := protocol.Event{Name: name, When: protocol.ToolUse}
	return name == e.Name || e.When == protocol.ToolUse && slices.Contains(e.host.OtherEvents, other)
}

// hooks returns the entries that mention cymbal, and checks the shape of the rest.
func (t settings) hooks(m machine, doc *edit.JSON) (found []hook) {
	for h := range t.entries(doc) {
		if mayHaveOurs(doc.Raw(h.path)) {
			h.reading = m.readEntry(doc, h)
			found = append(found, h)
		}
	}
	return found
}

// entries yields every entry, in the order of the file.
func (t settings) entries(doc *edit.JSON) func(yield func(hook) bool) {
	return func(yield func(hook) bool) {
		for _, name := range doc.Keys(t.eventsPath()) {
			list := t.eventsPath().Key(name)
			// Gemini keeps options among the events, so only ours must be lists of entries.
			declared := slices.ContainsFunc(eventsOf(t.protocol), func(e event) bool { return e.Name == name })
			if !declared && !isListOfObjects(doc, list) {
				continue
			}
			for i := range doc.Len(list) {
				group := list.Index(i)
				for _, path := range t.entryPaths(doc, group) {
					doc.RequireObject(path)
					h := hook{event: name, path: path, group: group, matcher: doc.Text(group.Key("matcher"))}
					for i, key := range lineKeys {
						h.lines[i] = doc.Text(path.Key(key))
					}
					if !yield(h) {
						return
					}
				}
			}
		}
	}
}

// entryPaths returns the entries in one item of an event's list.
func (t settings) entryPaths(doc *edit.JSON, item edit.Path) (paths []edit.Path) {
	if !t.grouped {
		return []edit.Path{item}
	}
	doc.RequireObject(item)
	for i := range doc.Len(item.Key("hooks")) {
		paths = append(paths, item.Key("hooks").Index(i))
	}
	return paths
}

func isListOfObjects(doc *edit.JSON, path edit.Path) bool {
	first := doc.Raw(path.Index(0))
	return first != "" && first[0] == '{' && doc.Raw(path)[0] == '['
}

// readEntry reads each of an entry's lines on its own, since a host runs only one.
func (m machine) readEntry(doc *edit.JSON, h hook) (r reading) {
	var args []string // With these, Claude Code runs the command without a shell.
	if json.Unmarshal([]byte(doc.Raw(h.path.Key("args"))), &args) == nil && len(args) > 0 {
		words := append([]string{h.lines[0]}, args...)
		for i, word := range words {
			words[i] = posixQuoted(word)
		}
		h.lines[0] = strings.Join(words, " ")
	}
	marked, mixed := doc.Text(h.path.Key("marker")) == bareName, false
	for _, line := range h.lines {
		if line != "" {
			one := m.recognise(line, marked)
			if r.owner == theUsers {
				r = one
			}
			mixed = mixed || one.mixed || one.owner == theUsers
		}
	}
	r.mixed = mixed
	return r
}

// line returns the one of an entry's lines that a host runs on this system.
func (h hook) line(windows bool) string {
	if windows {
		return cmp.Or(h.lines[2], h.lines[0], h.lines[1])
	}
	return cmp.Or(h.lines[0], h.lines[1], h.lines[2])
}
