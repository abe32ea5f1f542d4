package integrations

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A hook is an entry in a file that is ours, or cymbal's.
type hook struct {
	event       string
	path, group edit.Path // the same, unless entries are grouped
	owner       owner
	program     string
	entry       entry // its command lines
	matcher     string
}

// hooks finds the entries that aren't the user's, and checks the shape of the rest.
func (t settings) hooks(d *drafts, doc *edit.JSON) (found []hook) {
	add := func(event string, path, group edit.Path) {
		doc.Keys(path)
		h := hook{event: event, path: path, group: group, matcher: doc.Text(group.Key("matcher")), entry: entry{
			Command: doc.Text(path.Key("command")), Bash: doc.Text(path.Key("bash")), PowerShell: doc.Text(path.Key("powershell")),
		}}
		h.owner, h.program = d.recognise(h.entry.Command + h.entry.Bash)
		// The marker vouches for a program of any name, but not for what the user chained to it.
		if h.owner == theUsers && h.program != "" && doc.Text(path.Key("marker")) == bareName {
			h.owner = ours
		}
		if h.owner != theUsers {
			found = append(found, h)
		}
	}
	for _, name := range doc.Keys(hooksPath) {
		list := hooksPath.Key(name)
		// Gemini keeps options among the events, so only ours must have the shape.
		if _, declared := t.event(name); !declared && !isListOfObjects(doc, list) {
			continue
		}
		for i := range doc.Len(list) {
			if item := list.Index(i); !t.grouped {
				add(name, item, item)
			} else if slices.Contains(doc.Keys(item), "hooks") {
				for j := range doc.Len(item.Key("hooks")) {
					add(name, item.Key("hooks").Index(j), item)
				}
			}
		}
	}
	return found
}

func isListOfObjects(doc *edit.JSON, path edit.Path) bool {
	first := doc.Raw(path.Index(0))
	return first != "" && first[0] == '{' && doc.Raw(path)[0] == '['
}

func (t settings) inspect(d *drafts) (seen inspection, err error) {
	f, err := d.openIfOurs(t.path)
	if f == nil {
		return seen, err
	}
	doc := edit.ParseJSON(f.text, f.notes)
	found := t.hooks(d, doc)
	report := func(text, fix string) { seen.problems = append(seen.problems, problem{t.path, text, fix}) }
	if slices.ContainsFunc(found, func(h hook) bool { return h.owner == cymbals }) {
		report(olderHook, "")
	}
	if found = slices.DeleteFunc(found, func(h hook) bool { return h.owner != ours }); len(found) == 0 {
		return seen, t.refusal(f, doc)
	}
	seen.path, seen.program = t.path, found[0].program
	if why, fix := t.skipped(doc); why != "" {
		report(why, fix)
	}
	for _, e := range t.events {
		i := slices.IndexFunc(found, func(h hook) bool { return h.event == e.name })
		if i < 0 {
			report("the "+e.name+" hook is missing", "")
			continue
		}
		seen.probes = append(seen.probes, probe{e, found[i].entry.argv(d.machine)})
	}
	return seen, t.refusal(f, doc)
}

const olderHook = "cymbal's own older hook is here, and would fire as well as ours"

// argv returns the process that a host starts for an entry.
func (e entry) argv(m machine) []string {
	line := e.Command + e.Bash
	if m.windows && e.PowerShell != "" {
		line = e.PowerShell
	}
	if strings.HasPrefix(line, "& ") {
		return []string{"powershell", "-NoProfile", "-Command", line}
	}
	return []string{"sh", "-c", line}
}

// strictJSON is the skipped func of a host that takes nothing but standard JSON.
func strictJSON(doc *edit.JSON) (why, fix string) {
	if comments, commas := doc.Extensions(); comments || commas {
		return "the host skips a file that has a comment or a trailing comma", "take them out"
	}
	return "", ""
}
