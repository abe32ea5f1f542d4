package target

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A Hook is an entry in a settings file.
type Hook struct {
	hookline.Reading
	Event, Matcher string
	Group, Index   int            // its position: in the event's list, and in that group
	Fields         map[string]any // all of it; only for [Settings.Vet]

	path, group edit.Path // the same, if the settings are flat
	lines       [len(lineKeys)]string
}

// Line returns the one of an entry's lines that a host runs on this system.
func (h Hook) Line(windows bool) string {
	if windows {
		return cmp.Or(h.lines[2], h.lines[0], h.lines[1])
	}
	return cmp.Or(h.lines[0], h.lines[1], h.lines[2])
}

func (h Hook) runsOurs() bool { return h.Owner == hookline.Ours }

// belongsTo reports whether the entry runs that owner's hook and nothing else.
func (h Hook) belongsTo(o hookline.Owner) bool { return h.Owner == o && !h.Mixed }

// serving returns the entries that run our hook for an event.
func serving(hooks []Hook, e hookline.Event) []Hook {
	return slices.DeleteFunc(slices.Clone(hooks), func(h Hook) bool { return !e.IsServedAt(h.Event) || !h.runsOurs() || h.Verb != e.Verb() })
}

// hooks returns every entry, and fails the document if one has the wrong shape.
func (t Settings) hooks(s hostconfig.Site, doc *edit.JSON) (all []Hook) {
	for _, name := range doc.Keys(t.eventsPath()) {
		list := t.eventsPath().Key(name)
		// Gemini keeps options among the events, so only ours must be lists of entries.
		isOurs := slices.ContainsFunc(hookline.Events(t.Host), func(e hookline.Event) bool { return e.Name == name })
		hasEntries := strings.HasPrefix(doc.Raw(list), "[") && strings.HasPrefix(doc.Raw(list.Index(0)), "{")
		if !isOurs && !hasEntries {
			continue
		}
		for g := range doc.Len(list) {
			group, count := list.Index(g), 1
			doc.RequireObject(group)
			if !t.Flat {
				count = doc.Len(group.Key("hooks"))
			}
			for i := range count {
				h := Hook{Event: name, Matcher: doc.Text(group.Key("matcher")), Group: g, Index: i, path: group, group: group}
				if !t.Flat {
					h.path = group.Key("hooks").Index(i)
				}
				doc.RequireObject(h.path)
				for i, key := range lineKeys {
					h.lines[i] = doc.Text(h.path.Key(key))
				}
				h.Reading = h.read(s, doc)
				all = append(all, h)
			}
		}
	}
	return all
}

// read reads each of an entry's lines on its own, since a host runs only one.
func (h Hook) read(s hostconfig.Site, doc *edit.JSON) (r hookline.Reading) {
	var args []string // With these, Claude Code runs the command without a shell.
	_ = json.Unmarshal([]byte(doc.Raw(h.path.Key("args"))), &args)
	if len(args) > 0 {
		h.lines[0] = shellparse.Bash.Join(append([]string{h.lines[0]}, args...)...)
	}
	marked, mixed := doc.Text(h.path.Key("marker")) == hookline.Name, false
	for _, line := range h.lines {
		one := hookline.Read(line, s.Binary, marked)
		if r.Owner == hookline.Users {
			r = one
		}
		mixed = mixed || one.Mixed || one.Owner == hookline.Users && line != ""
	}
	r.Mixed = mixed
	return r
}

// HasHooks reports whether the file on disk has any hook of ours.
func (t Settings) HasHooks(s hostconfig.Site) bool {
	return slices.ContainsFunc(t.hooksIn(s, t.Path), Hook.runsOurs)
}

func (t Settings) hooksIn(s hostconfig.Site, path string) []Hook {
	return t.hooks(s, edit.ParseJSON(disk.Peek(path), nil))
}

// Inspect compares the file's hooks and grant with today's.
func (t Settings) Inspect(j Job) (seen Inspection) {
	f := j.OpenIfOurs(t.Path)
	doc := edit.ParseJSON(f.Text, f.Memo)
	found := t.hooks(j.Site, doc)
	seen.Problems = t.cymbalsHooks(j.Site, found)
	if slices.ContainsFunc(found, Hook.runsOurs) {
		seen.Path = t.Path
		t.inspectSyntax(doc, &seen)
		t.inspectEvents(j.Site, doc, found, &seen)
	}
	if t.TakesGrant {
		t.inspectGrant(doc, f.Memo, found, &seen)
	}
	refuseBroken(f, doc.Err())
	return seen
}

func (t Settings) inspectEvents(s hostconfig.Site, doc *edit.JSON, found []Hook, seen *Inspection) {
	for _, e := range hookline.Events(t.Host) {
		entries := serving(found, e)
		hasMoved := func(path string) bool { return len(serving(t.hooksIn(s, path), e)) > 0 }
		switch {
		case len(entries) > 0 || slices.ContainsFunc(t.Alongside, hasMoved):
		case e.When == protocol.ToolUse || e.When == protocol.SessionStart:
			seen.Add(Broken, "the "+e.Name+" hook is missing", "")
		default: // The first release didn't have it, and the rest works without it.
			seen.Add(Notice, "the "+e.Name+" hook is missing", "")
		}
		for _, h := range entries {
			t.inspectEntry(s, doc, e, h, seen)
		}
	}
}

// inspectSyntax reports what would make the host pass over the file.
func (t Settings) inspectSyntax(doc *edit.JSON, seen *Inspection) {
	switch {
	case t.Flat && doc.Raw(versionPath) == "":
		seen.Add(Broken, `the host skips a file without "version"`, "")
	case !t.Comments && doc.HasComments():
		seen.Add(Broken, "the host skips a file that has a comment", "take it out")
	case !t.TrailingCommas && doc.HasTrailingComma():
		seen.Add(Broken, "the host skips a file that has a trailing comma", "take it out")
	}
	for _, key := range doc.Keys(nil) {
		if t.Keys != "" && !t.Keys.Has(key) {
			seen.Add(Broken, fmt.Sprintf("the host skips a file that has the top-level key %q", key), "take it out")
			break
		}
	}
	for _, name := range doc.Keys(t.eventsPath()) {
		if t.Events != "" && !t.Events.Has(name) {
			seen.Add(Broken, fmt.Sprintf("the host skips a file with an event that it doesn't know, and %q looks like one", name), "correct or remove it")
			break
		}
	}
}

func (t Settings) inspectEntry(s hostconfig.Site, doc *edit.JSON, e hookline.Event, h Hook, seen *Inspection) {
	want := t.wanted(s, e)
	if !h.Mixed && e.HasRetired(h.Matcher) {
		seen.Add(Notice, earlierRelease, "")
	} else if h.Matcher != e.Matcher() {
		seen.Add(Fine, fmt.Sprintf("your %s matcher %q stays (ours is %q)", e.Name, h.Matcher, e.Matcher()), "")
	}
	timeout := cmp.Or(want.Timeout, want.TimeoutSec)
	if raw := cmp.Or(doc.Raw(h.path.Key("timeoutSec")), doc.Raw(h.path.Key("timeout"))); raw != "" && raw != strconv.Itoa(timeout) {
		seen.Add(Fine, fmt.Sprintf("your %s time-out of %s stays (ours is %d)", e.Name, raw, timeout), "")
	}
	if t.Vet != nil {
		h.Fields, _ = edit.DecodeJSON(doc.Raw(h.path)) // It is a part of a valid document.
		t.Vet(h, seen)
	}
	for i, line := range h.lines {
		if _, unedited := hookline.AsWritten(line, s.Binary, e); line != "" && (!unedited || want.lines()[i] == "") {
			seen.edited("its " + e.Name + " command")
			return
		}
	}
	line, _ := hookline.AsWritten(h.Line(s.Windows), s.Binary, e)
	if line.Shell.IsRetired() {
		seen.Add(Notice, earlierRelease, "")
	}
	// A file may repeat an entry any number of times, and each probe starts a process.
	if probe := (Probe{Event: e, Line: line}); !slices.Contains(seen.Probes, probe) {
		seen.Probes = append(seen.Probes, probe)
		if t.InText {
			seen.Probes = append(seen.Probes, Probe{Event: e, Line: line, Delivery: InText})
		}
	}
}
