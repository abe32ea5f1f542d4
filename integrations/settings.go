package integrations

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// settings is the target for hooks in a JSON file.
type settings struct {
	path   string
	format formats.Format
	events []event
	// entry returns one hook, given its command line for each shell.
	entry func(command func(shell) string) entry

	grouped   bool     // entries stand in {matcher, hooks} groups, as in Claude Code
	versioned bool     // the file needs "version": 1
	dedicated bool     // the file's name is ours
	allow     []string // permission rules to add

	// skipped returns why the host would pass over the file, and the fix.
	skipped func(*edit.JSON) (why, fix string)
}

// An event is one hook point.
type event struct {
	name, matcher string
	verb          verb
	payload       string // as the host sends it, for doctor
}

// An entry has the fields of every host's hook.
type entry struct {
	Type       string `json:"type,omitempty"`
	Command    string `json:"command,omitempty"`
	Bash       string `json:"bash,omitempty"`
	PowerShell string `json:"powershell,omitempty"`
	Matcher    string `json:"matcher,omitempty"`
	Marker     string `json:"marker,omitempty"`
	Timeout    int    `json:"timeout,omitempty"`
	TimeoutSec int    `json:"timeoutSec,omitempty"`
}

type group struct {
	Matcher string  `json:"matcher,omitempty"`
	Hooks   []entry `json:"hooks"`
}

const timeoutSeconds = 5

var (
	hooksPath   = edit.Path{"hooks"}
	versionPath = edit.Path{"version"}
	allowPath   = edit.Path{"permissions", "allow"}
)

func (t settings) event(name string) (event, bool) {
	if i := slices.IndexFunc(t.events, func(e event) bool { return e.name == name }); i >= 0 {
		return t.events[i], true
	}
	return event{}, false
}

func (t settings) wanted(s site, e event) entry {
	want := t.entry(func(sh shell) string { return s.command(sh, e.verb, t.format) })
	if !t.grouped {
		want.Matcher = e.matcher
	}
	return want
}

func (t settings) install(d *drafts) error {
	f, err := d.open(t.path)
	if err != nil {
		return err
	}
	doc := edit.ParseJSON(f.text, f.notes)
	if t.versioned {
		doc.Add(versionPath, 1)
	}
	found := t.hooks(d, doc)
	for _, e := range t.events {
		// Codex ties trust to an entry's position, so an old one is updated where it is.
		i := slices.IndexFunc(found, func(h hook) bool {
			return h.event == e.name && (h.matcher == e.matcher || t.standsAlone(doc, h))
		})
		want := t.wanted(d.site, e)
		var item any = want
		if t.grouped {
			item = group{e.matcher, []entry{want}}
		}
		switch {
		case i < 0:
			doc.Append(hooksPath.Key(e.name), item)
			continue
		case found[i].matcher != e.matcher:
			doc.Replace(found[i].group, item)
		case found[i].owner == cymbals:
			doc.Replace(found[i].path, want)
		default:
			t.updateCommand(d, doc, found[i], want)
		}
		found = slices.Delete(found, i, i+1)
	}
	t.drop(doc, found)
	grant(doc, f.notes, t.allow)
	f.put(doc.String())
	return t.refusal(f, doc)
}

// updateCommand leaves the rest of an entry as the user has set it.
func (t settings) updateCommand(d *drafts, doc *edit.JSON, h hook, want entry) {
	for _, field := range [][3]string{
		{"command", h.entry.Command, want.Command}, {"bash", h.entry.Bash, want.Bash}, {"powershell", h.entry.PowerShell, want.PowerShell},
	} {
		if key, old, line := field[0], field[1], field[2]; old != line && line != "" {
			doc.Add(h.path.Key(key), line)
			doc.Replace(h.path.Key(key), line)
			d.note("%s: the %s hook was: %s", t.path, h.event, old)
		}
	}
}

func (t settings) refusal(f *draft, doc *edit.JSON) error {
	if doc.Err() == nil {
		return nil
	}
	return f.refuse(fmt.Errorf("%w; correct it, and run this again", doc.Err()))
}

func (t settings) standsAlone(doc *edit.JSON, h hook) bool {
	return !t.grouped || doc.Len(h.group.Key("hooks")) == 1
}

// drop removes entries, and the groups and events that held nothing else.
func (t settings) drop(doc *edit.JSON, hooks []hook) {
	for _, h := range slices.Backward(hooks) {
		doc.Remove(h.path)
		if t.grouped && doc.IsEmpty(h.group.Key("hooks")) {
			doc.Remove(h.group)
		}
		if list := hooksPath.Key(h.event); doc.IsEmpty(list) && !doc.WasEmpty(list) {
			doc.Remove(list)
		}
	}
}

func (t settings) remove(d *drafts) error {
	f, err := d.openIfOurs(t.path)
	if f == nil {
		return err
	}
	doc := edit.ParseJSON(f.text, f.notes)
	found := slices.DeleteFunc(t.hooks(d, doc), func(h hook) bool { return h.owner != ours })
	t.drop(doc, found)
	revoke(doc, f.notes)
	if len(found) > 0 && len(f.notes) == 0 && strings.Contains(doc.String(), queryRules()[0]) {
		d.note("%s: the Bash(cymbal …) permission rules stay, because no receipt says that install added them; delete them if you like", t.path)
	}
	made := func(path edit.Path) bool { return doc.Made(path) || t.dedicated && len(f.notes) == 0 }
	for _, path := range []edit.Path{allowPath, allowPath[:1], hooksPath} {
		if doc.IsEmpty(path) && made(path) {
			doc.Remove(path)
		}
	}
	// Hooks that the user has added since may depend on the version.
	newHooks := len(doc.Keys(hooksPath)) > 0 && (made(hooksPath) || doc.WasEmpty(hooksPath))
	if made(versionPath) && !newHooks {
		doc.Remove(versionPath)
	}
	if strings.TrimSpace(doc.String()) == "{}" && (f.notes.Has(createdNote) || f.notes.Has(blankNote) || made(nil)) {
		f.vacate()
	} else {
		f.release(doc.String())
	}
	return t.refusal(f, doc)
}
