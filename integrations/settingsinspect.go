package integrations

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

func (t settings) inspect(d *drafts) (seen inspection, err error) {
	f, err := d.openIfOurs(t.path)
	if err != nil {
		return seen, err
	}
	if f == nil { // A script of the user's may still run cymbal's own hook.
		seen.older = t.olderHooks(d.site, edit.ParseJSON(edit.Peek(t.path), nil))
		return seen, nil
	}
	doc := edit.ParseJSON(f.text, f.notes)
	seen.older = t.olderHooks(d.site, doc)
	found := t.hooks(d.machine, doc)
	if !slices.ContainsFunc(found, func(h hook) bool { return h.owner == ours }) {
		return seen, t.refusal(f, doc)
	}
	seen.path = t.path
	if why, fix := t.whySkipped(doc); why != "" {
		seen.fail(why, fix)
	}
	for _, e := range eventsOf(t.protocol) {
		entries := serving(found, e)
		switch isNewEvent := len(e.releasedMatchers()) == 0; {
		case len(entries) > 0 || t.isServedAlongside(d.machine, e):
		case isNewEvent:
			seen.warn("the "+e.Name+" hook is missing", "")
		default:
			seen.fail("the "+e.Name+" hook is missing", "")
		}
		for _, h := range entries {
			t.inspectEntry(d.site, doc, e, h, &seen)
		}
	}
	return seen, t.refusal(f, doc)
}

// isServedAlongside reports whether the user has moved an event's hook to another file
// that the host reads.
func (t settings) isServedAlongside(m machine, e event) bool {
	return slices.ContainsFunc(t.alongside, func(path string) bool {
		return len(serving(t.hooks(m, edit.ParseJSON(edit.Peek(path), nil)), e)) > 0
	})
}

func (t settings) inspectEntry(s site, doc *edit.JSON, e event, h hook, seen *inspection) {
	want := t.wanted(s, e)
	if h.hasRetiredMatcher(e) {
		seen.warn(earlierRelease, "")
	} else if h.matcher != e.matcher() {
		seen.keep("your %s matcher %q stays (ours is %q)", e.Name, h.matcher, e.matcher())
	}
	key, timeout := "timeout", want.Timeout
	if want.TimeoutSec > 0 {
		key, timeout = "timeoutSec", want.TimeoutSec
	}
	if raw := doc.Raw(h.path.Key(key)); raw != "" && raw != strconv.Itoa(timeout) {
		seen.keep("your %s time-out of %s stays (ours is %d)", e.Name, raw, timeout)
	}
	for i, line := range h.lines {
		if _, unedited := s.asWritten(line, e); line != "" && (!unedited || want.lines()[i] == "") {
			seen.unknown(fmt.Sprintf("its %s command", e.Name))
			return
		}
	}
	c, _ := s.asWritten(h.line(s.windows), e)
	if c.shell.isRetired() {
		seen.warn(earlierRelease, "")
	}
	// A file may repeat an entry any number of times, and each probe starts a process.
	if slices.ContainsFunc(seen.probes, func(p probe) bool { return p.Name == e.Name && p.command == c }) {
		return
	}
	for _, deliver := range append([]delivery{onStdin}, t.deliveries...) {
		seen.probes = append(seen.probes, probe{event: e, command: c, deliver: deliver})
	}
}

// whySkipped returns why the host would pass over the file, if it would, and the fix.
func (t settings) whySkipped(doc *edit.JSON) (why, fix string) {
	switch {
	case t.versioned && doc.Raw(versionPath) == "":
		return `the host skips a file without "version"`, ""
	case t.skipped != nil:
		return t.skipped(doc)
	}
	return "", ""
}

// strictJSON is the skipped func of a host that takes nothing but standard JSON.
func strictJSON(doc *edit.JSON) (why, fix string) {
	if comments, commas := doc.Extensions(); comments || commas {
		return "the host skips a file that has a comment or a trailing comma", "take them out"
	}
	return "", ""
}
