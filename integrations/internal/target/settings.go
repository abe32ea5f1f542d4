package target

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// Settings is the target for hooks in a JSON file. With only Host and Path, the file is
// shaped as Claude Code's.
type Settings struct {
	Host, Path string // Host is a row of protocol.Hosts, which has the events and their matchers
	Entry      Entry  // the fields that differ from the usual entry's

	Flat           bool // entries stand in the event's list, not in {matcher, hooks} groups; the file needs "version": 1
	TopLevel       bool // the events are the file's own keys, and not under "hooks"
	KeepsPositions bool // the host knows a hook by its position in the file, so none of the user's may move
	TakesGrant     bool // --allow adds Claude Code's permission rules
	InText         bool // the host may also deliver the payload as [InText]

	// The host skips a file that has comments or trailing commas, unless they are allowed here,
	// or that has other top-level keys or events than these, if they are given.
	Comments, TrailingCommas bool
	Keys, Events             wordlist.List

	// Alongside are the files whose hooks the host runs together with this one's.
	Alongside []string
	// Pinned are the lines that the user's other settings name, and which therefore mustn't change.
	Pinned []string
	// Vet, if set, looks at what the host has recorded of each hook of ours.
	Vet func(Hook, *Inspection)
}

// An Entry has the fields of every host's hook.
type Entry struct {
	Type       string `json:"type,omitempty"`
	Command    string `json:"command,omitempty"`
	Bash       string `json:"bash,omitempty"`
	PowerShell string `json:"powershell,omitempty"`
	Shell      string `json:"shell,omitempty"`
	Matcher    string `json:"matcher,omitempty"`
	Marker     string `json:"marker,omitempty"`
	Timeout    int    `json:"timeout,omitempty"`
	TimeoutSec int    `json:"timeoutSec,omitempty"`
}

// lineKeys are the keys that hold command lines, in the order of [Entry.lines].
var lineKeys = [...]string{"command", "bash", "powershell"}

func (e Entry) lines() [len(lineKeys)]string { return [...]string{e.Command, e.Bash, e.PowerShell} }

// TimeoutSeconds is how long a host waits for a hook of ours.
const TimeoutSeconds = 5

var hooksPath, versionPath = edit.Path{"hooks"}, edit.Path{"version"}

// eventsPath leads to the object whose keys are events.
func (t Settings) eventsPath() edit.Path {
	if t.TopLevel {
		return nil
	}
	return hooksPath
}

// wanted returns the entry that a fresh install writes.
func (t Settings) wanted(s hostconfig.Site, e hookline.Event) Entry {
	want, sh := t.Entry, hookline.Posix
	if t.Flat {
		want.Matcher = e.Matcher()
	} else {
		want.Type = "command"
	}
	switch {
	case want.TimeoutSec > 0: // Only Copilot has this key, and it takes a line for each shell.
		want.Bash, want.PowerShell = s.Line(hookline.Posix, e).String(), s.Line(hookline.PowerShell, e).String()
		return want
	case want.Shell == "powershell":
		sh = hookline.PowerShell
	case s.Windows || s.IsCommitted(): // Nobody knows which shell will run it.
		sh = hookline.AnyShell
	}
	want.Command, want.Timeout = s.Line(sh, e).String(), cmp.Or(want.Timeout, TimeoutSeconds)
	return want
}

// item returns what goes in an event's list for an entry.
func (t Settings) item(e hookline.Event, entry any) any {
	if t.Flat {
		return entry
	}
	return struct {
		Matcher string `json:"matcher,omitempty"`
		Hooks   []any  `json:"hooks"`
	}{e.Matcher(), []any{entry}}
}

// parse parses a draft. It forgets the memo of a committed file that has nothing of ours,
// which may be about another branch's version, and would claim the user's own text as ours.
func (t Settings) parse(j Job, f *draft.File) *edit.JSON {
	doc := edit.ParseJSON(f.Text, f.Memo)
	if j.IsCommitted() && !slices.ContainsFunc(t.hooks(j.Site, doc), Hook.runsOurs) && !hasAllGranted(doc, f.Memo) && doc.Err() == nil {
		clear(f.Memo)
	}
	return doc
}

// Install adds the hooks that are missing, upgrades ours, and replaces cymbal's own.
func (t Settings) Install(j Job) {
	f := j.Open(t.Path)
	doc := t.parse(j, f)
	if t.Flat {
		doc.Add(versionPath, 1)
	}
	t.drop(j, doc, func(h Hook) bool { return h.belongsTo(hookline.Cymbals) })
	var moved []string // They are removed last, because a removal shifts the entries behind it.
	found := t.hooks(j.Site, doc)
	for _, e := range hookline.Events(t.Host) {
		existing := serving(found, e)
		if len(existing) == 0 {
			t.add(j, doc, e)
		}
		for _, h := range existing {
			t.upgradeLines(j, doc, e, h)
			switch {
			case h.Mixed || !e.HasRetired(h.Matcher):
			case t.standsAlone(doc, h):
				doc.Replace(h.group.Key("matcher"), e.Matcher())
			default: // The group's matcher is for the user's hooks too, so ours moves out.
				doc.Append(t.eventsPath().Key(h.Event), t.item(e, doc.Value(h.path)))
				moved = append(moved, h.path.String())
			}
		}
	}
	t.drop(j, doc, func(h Hook) bool { return slices.Contains(moved, h.path.String()) })
	if t.TakesGrant {
		grant(j, doc, f.Memo, found)
	}
	f.Put(doc.String())
	refuseBroken(f, doc.Err())
}

// add gives an event our hook. It takes the position that an uninstall left, if there is one.
func (t Settings) add(j Job, doc *edit.JSON, e hookline.Event) {
	want, list := t.wanted(j.Site, e), t.eventsPath().Key(e.Name)
	for i := range doc.Len(list) - 1 {
		if group := list.Index(i); t.KeepsPositions && doc.IsEmpty(group.Key("hooks")) && doc.Text(group.Key("matcher")) == e.Matcher() {
			doc.Append(group.Key("hooks"), want)
			return
		}
	}
	doc.Append(list, t.item(e, want))
}

// upgradeLines rewrites those of an entry's lines that the user hasn't edited.
func (t Settings) upgradeLines(j Job, doc *edit.JSON, e hookline.Event, h Hook) {
	for i, line := range t.wanted(j.Site, e).lines() {
		old, unedited := hookline.AsWritten(h.lines[i], j.Binary, e)
		if !unedited || line == "" || line == h.lines[i] || slices.Contains(t.Pinned, h.lines[i]) {
			continue
		}
		doc.Replace(h.path.Key(lineKeys[i]), line)
		if old.Path() != j.Program() {
			j.Say("%s: the hooks ran %s, and now run %s", t.Path, old.Path(), j.Program())
		}
	}
}

func (t Settings) standsAlone(doc *edit.JSON, h Hook) bool {
	return t.Flat || doc.Len(h.group.Key("hooks")) == 1
}

// drop removes the chosen entries, and the groups and events that held nothing else.
func (t Settings) drop(j Job, doc *edit.JSON, chosen func(Hook) bool) {
	for _, h := range slices.Backward(t.hooks(j.Site, doc)) {
		list := t.eventsPath().Key(h.Event)
		switch {
		case !chosen(h):
			continue
		case t.KeepsPositions && h.Index < doc.Len(h.group.Key("hooks"))-1:
			doc.Replace(h.path, Entry{Type: "command", Command: "exit 0"})
			j.Say("%s: `exit 0` keeps the position of a %s hook, so that the host still trusts yours behind it", t.Path, h.Event)
		case t.KeepsPositions && h.Group < doc.Len(list)-1 && t.standsAlone(doc, h):
			doc.Remove(h.path)
			j.Say("%s: an empty group keeps the position of a %s hook, so that the host still trusts yours behind it", t.Path, h.Event)
		case t.standsAlone(doc, h):
			doc.Remove(h.group)
		default:
			doc.Remove(h.path)
		}
		if doc.IsEmpty(list) && !doc.WasEmpty(list) {
			doc.Remove(list)
		}
	}
}

// Remove takes out our hooks and our grant, and whatever install made to hold them.
func (t Settings) Remove(j Job) {
	f := j.OpenIfOurs(t.Path)
	doc := t.parse(j, f)
	hadHooks := slices.ContainsFunc(t.hooks(j.Site, doc), Hook.runsOurs)
	t.drop(j, doc, func(h Hook) bool { return h.belongsTo(hookline.Ours) })
	for _, h := range t.hooks(j.Site, doc) {
		if h.runsOurs() {
			j.Say("%s: a %s hook that runs cymbal-hook stays, because it runs a command of yours too", t.Path, h.Event)
		}
	}
	revoke(doc, f.Memo)
	if hadHooks && t.TakesGrant && len(ourRules(doc, nil)) > 0 {
		j.Say("%s: the Bash(cymbal …) permission rules stay, because no receipt says that install added them; delete them if you like", t.Path)
	}
	// In a file with our name, we made everything even if no receipt says so.
	made := func(path edit.Path) bool { return doc.Made(path) || isDedicated(t.Path) && len(f.Memo) == 0 }
	if doc.IsEmpty(hooksPath) && made(hooksPath) {
		doc.Remove(hooksPath)
	}
	// Hooks that the user has added since may depend on the version.
	newHooks := len(doc.Keys(hooksPath)) > 0 && (made(hooksPath) || doc.WasEmpty(hooksPath))
	if made(versionPath) && !newHooks {
		doc.Remove(versionPath)
	}
	if strings.TrimSpace(doc.String()) == "{}" && (f.Memo.Has(draft.CreatedKey) || f.Memo.Has(draft.BlankKey) || made(nil)) {
		f.Vacate()
	} else {
		f.Disown(doc.String())
	}
	refuseBroken(f, doc.Err())
}
