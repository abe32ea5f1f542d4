package integrations

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

// settings is the target for hooks in a JSON file.
type settings struct {
	path     string
	protocol *protocol.Host // it has the events and their matchers
	// entry returns one hook, given its command line for each shell.
	entry func(line func(shell) string) entry

	grouped   bool     // entries stand in {matcher, hooks} groups, as in Claude Code
	topLevel  bool     // the events are the file's own keys, and not under "hooks"
	versioned bool     // the file needs "version": 1
	dedicated bool     // the file's name is ours
	allow     []string // permission rules to add

	// alongside are the files whose hooks the host runs together with this one's.
	alongside []string
	// deliveries are the ways in which the host hands over a payload, besides stdin.
	deliveries []delivery
	// pinned, if set, returns the lines that the user's other settings name, and which
	// therefore mustn't change.
	pinned func() []string
	// skipped, if set, returns why the host would pass over the file, and the fix.
	skipped func(*edit.JSON) (why, fix string)
}

// An entry has the fields of every host's hook.
type entry struct {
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

// lineKeys are the keys that hold command lines, in the order of [entry.lines].
var lineKeys = [...]string{"command", "bash", "powershell"}

func (e entry) lines() [len(lineKeys)]string { return [...]string{e.Command, e.Bash, e.PowerShell} }

type group struct {
	Matcher string `json:"matcher,omitempty"`
	Hooks   []any  `json:"hooks"`
}

const timeoutSeconds = 5

var (
	hooksPath   = edit.Path{"hooks"}
	versionPath = edit.Path{"version"}
	allowPath   = edit.Path{"permissions", "allow"}
)

// eventsPath leads to the object whose keys are events.
func (t settings) eventsPath() edit.Path {
	if t.topLevel {
		return nil
	}
	return hooksPath
}

// wanted returns the entry that a fresh install writes.
func (t settings) wanted(s site, e event) entry {
	want := t.entry(func(sh shell) string { return s.command(sh, e).String() })
	if !t.grouped {
		want.Matcher = e.matcher()
	}
	return want
}

// item returns what goes in an event's list for an entry.
func (t settings) item(e event, entry any) any {
	if t.grouped {
		return group{e.matcher(), []any{entry}}
	}
	return entry
}

func (t settings) install(d *drafts) error {
	f, err := d.open(t.path)
	if err != nil {
		return err
	}
	t.forgetOtherBranch(d, f)
	doc := edit.ParseJSON(f.text, f.notes)
	if t.versioned {
		doc.Add(versionPath, 1)
	}
	// Entries are removed last, because a removal moves the entries behind it.
	var obsolete []edit.Path
	found := t.hooks(d.machine, doc)
	for _, e := range eventsOf(t.protocol) {
		obsolete = append(obsolete, t.installEvent(d, doc, e, found)...)
	}
	t.drop(doc, slices.DeleteFunc(t.hooks(d.machine, doc), func(h hook) bool {
		isObsolete := slices.ContainsFunc(obsolete, func(p edit.Path) bool { return slices.Equal(p, h.path) })
		return !isObsolete && !h.belongsTo(cymbals)
	}))
	grant(doc, f.notes, t.allow)
	f.put(doc.String())
	return t.refusal(f, doc)
}

// forgetOtherBranch drops the receipt's notes on a committed file that has nothing of
// ours. They may be about another branch's version of it, and would claim the user's
// own rules, or the file itself, as ours.
func (t settings) forgetOtherBranch(d *drafts, f *draft) {
	if !d.isCommitted() || len(f.notes) == 0 {
		return
	}
	doc := edit.ParseJSON(f.text, nil)
	hasHooks := slices.ContainsFunc(t.hooks(d.machine, doc), func(h hook) bool { return h.owner == ours })
	if !hasHooks && !hasAllGranted(doc, f.notes) && doc.Err() == nil {
		clear(f.notes)
	}
}

// installEvent gives an event a current hook of ours, and returns the entries that
// are then surplus. Codex ties its trust to an entry's position, so an entry is updated
// where it is if that can be done.
func (t settings) installEvent(d *drafts, doc *edit.JSON, e event, found []hook) (surplus []edit.Path) {
	want, existing := t.wanted(d.site, e), serving(found, e)
	var seen []string // The same entry twice would fire twice.
	for _, h := range existing {
		t.upgradeLines(d, doc, e, h, want)
		matcher := h.matcher
		if h.hasRetiredMatcher(e) {
			matcher = e.matcher()
		}
		identity := h.event + "\n" + matcher + "\n" + digest(doc.Raw(h.path))
		switch {
		case !h.mixed && slices.Contains(seen, identity):
			surplus = append(surplus, h.path)
		case matcher == h.matcher:
		case t.standsAlone(doc, h):
			doc.Set(h.group.Key("matcher"), matcher)
		default: // The group's matcher is for the user's hooks too, so ours moves out.
			doc.Append(t.eventsPath().Key(h.event), t.item(e, doc.Value(h.path)))
			surplus = append(surplus, h.path)
		}
		seen = append(seen, identity)
	}
	if len(existing) > 0 {
		return surplus
	}
	i := slices.IndexFunc(found, func(h hook) bool { return h.event == e.Name && h.belongsTo(cymbals) && t.standsAlone(doc, h) })
	if i >= 0 {
		doc.Replace(found[i].group, t.item(e, want))
	} else {
		doc.Append(t.eventsPath().Key(e.Name), t.item(e, want))
	}
	return nil
}

// upgradeLines rewrites those of an entry's lines that the user hasn't edited.
func (t settings) upgradeLines(d *drafts, doc *edit.JSON, e event, h hook, want entry) {
	for i, line := range want.lines() {
		old, unedited := d.asWritten(h.lines[i], e)
		if !unedited || line == "" || line == h.lines[i] || t.pinned != nil && slices.Contains(t.pinned(), h.lines[i]) {
			continue
		}
		doc.Replace(h.path.Key(lineKeys[i]), line)
		if old.path() != d.program {
			d.note("%s: the hooks ran %s, and now run %s", t.path, old.path(), d.program)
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
		if list := t.eventsPath().Key(h.event); doc.IsEmpty(list) && !doc.WasEmpty(list) {
			doc.Remove(list)
		}
	}
}

func (t settings) remove(d *drafts) error {
	f, err := d.openIfOurs(t.path)
	if f == nil {
		return err
	}
	t.forgetOtherBranch(d, f)
	doc := edit.ParseJSON(f.text, f.notes)
	var found []hook
	for _, h := range t.hooks(d.machine, doc) {
		if h.belongsTo(ours) {
			found = append(found, h)
		} else if h.owner == ours {
			d.note("%s: a %s hook that runs cymbal-hook stays, because it runs a command of yours too", t.path, h.event)
		}
	}
	t.drop(doc, found)
	revoke(doc, f.notes)
	noReceipt := len(f.notes) == 0
	if len(found) > 0 && noReceipt && strings.Contains(doc.String(), "(cymbal search *)") {
		d.note("%s: the Bash(cymbal …) permission rules stay, because no receipt says that install added them; delete them if you like", t.path)
	}
	// In a file with our name, we made everything even if no receipt says so.
	made := func(path edit.Path) bool { return doc.Made(path) || t.dedicated && noReceipt }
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
