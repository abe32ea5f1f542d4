package integrations

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// script is the target for a file of code that is ours as a whole. The two kinds are
// made by [site.plugin] and [site.hookScript].
type script struct {
	// paths are the names that the host accepts. The first that is free is used.
	paths []string
	// former are the places where earlier releases put it.
	former     []string
	text       string
	executable bool
	// rival is the same file at another scope, if the host would run both.
	rival string

	// read says how a script of ours compares with today's, and how to try it.
	read func(text string, notes edit.Notes) (age, []probe)
	// usersPart, if set, returns an edited script without our lines, if they can be taken out.
	usersPart func(text string) (rest string, ok bool)
	// digest, if set, identifies the text in the receipt.
	digest string
}

// managedLine, behind a comment sign in its first two lines, marks a script as ours.
const managedLine = " Managed by cymbal-hook: install rewrites this file, and uninstall removes it."

// cymbalsPluginLine starts the OpenCode plugin that cymbal's own installer wrote.
const cymbalsPluginLine = "// cymbal-hook managed by cymbal"

var errNotOurs = errors.New("it exists, and isn't one that cymbal-hook wrote; move it away, and run this again")

func scriptOwner(text string) owner {
	for i, line := range strings.SplitN(text, "\n", 3) {
		switch line = strings.TrimSpace(line); {
		case i < 2 && strings.TrimLeft(line, "#/") == managedLine:
			return ours
		case i == 0 && line == cymbalsPluginLine:
			return cymbals
		}
	}
	return theUsers
}

func (t script) install(d *drafts) error {
	// We don't add a second copy, but one that came with a repository may be upgraded.
	if rival := scriptOwner(edit.Peek(t.rival)); rival != theUsers && !t.isLoaded(d.machine) && t.rival != t.paths[0] {
		fix := map[owner]string{ours: "uninstall that scope", cymbals: "it is cymbal's own older hook, so delete it"}[rival]
		return fmt.Errorf("%s is there already, and the host would run both; %s first", t.rival, fix)
	}
	f, err := t.choose(d)
	if err != nil {
		return err
	}
	if t.executable && !f.exists {
		f.mode = 0o777
	}
	f.makeExecutable = t.executable && f.mode&0o100 == 0
	// git may have changed the line ends, which only a #! line can't bear.
	onlyLineEndsDiffer := !t.executable && strings.ReplaceAll(f.text, "\r\n", "\n") == t.text
	if onlyLineEndsDiffer || t.isEdited(f) {
		f.put(f.text)
		return nil
	}
	if f.put(t.text); t.digest != "" {
		f.notes[wroteNote] = t.digest
	}
	return t.removeFrom(d, t.former, f)
}

// choose returns the file to write: one that is ours already, or else the first that is free.
func (t script) choose(d *drafts) (free *draft, err error) {
	for _, path := range t.former { // A script with the user's edits stays where it is.
		if f, _ := d.openIfOurs(path); f != nil && t.isEdited(f) {
			return f, nil
		}
	}
	for _, path := range t.paths {
		f, err := d.open(path)
		switch {
		case err != nil && len(t.paths) == 1:
			return nil, err
		case err != nil:
		case scriptOwner(f.text) != theUsers:
			free = f
		case free == nil && edit.IsBlank(f.text) && (!f.exists || !t.executable):
			free = f
		}
	}
	if free == nil {
		return nil, fmt.Errorf("%s: %w", t.paths[len(t.paths)-1], errNotOurs)
	}
	return free, nil
}

func (t script) isEdited(f *draft) bool {
	age, _ := t.read(f.text, f.notes)
	return scriptOwner(f.text) == ours && age == edited
}

func (t script) allPaths() []string { return slices.Concat(t.paths, t.former) }

func (t script) remove(d *drafts) error {
	if path := t.paths[0]; len(t.paths) == 1 && isFile(path) && scriptOwner(edit.Peek(path)) != ours {
		d.note("%s isn't one that cymbal-hook wrote, so it stays", path)
	}
	return t.removeFrom(d, t.allPaths(), nil)
}

// removeFrom removes our script from each path but that of keep, which a link may lead to.
func (t script) removeFrom(d *drafts, paths []string, keep *draft) error {
	for _, path := range paths {
		f, err := d.openIfOurs(path)
		if err != nil {
			return err
		}
		if f != nil && f != keep && scriptOwner(f.text) == ours {
			t.takeOut(d, f)
		}
	}
	return nil
}

// takeOut removes a script of ours, and loses none of the user's edits.
func (t script) takeOut(d *drafts, f *draft) {
	if t.isEdited(f) {
		if t.usersPart != nil {
			if rest, ok := t.usersPart(f.text); ok {
				d.note("%s stays without our lines, because it has lines of yours", f.path)
				f.release(rest)
				return
			}
		}
		d.rescue(f, f.text)
	}
	f.vacate()
}

func (t script) inspect(d *drafts) (seen inspection, err error) {
	for _, path := range t.allPaths() {
		f, err := d.openIfOurs(path)
		switch {
		case err != nil:
			return seen, err
		case f == nil:
		case scriptOwner(f.text) == cymbals:
			p := problem{path, olderHook, ""}
			if scriptOwner(edit.Peek(t.rival)) == ours { // Install would refuse a second copy.
				p.fix = "delete it"
			}
			seen.older = append(seen.older, p)
		case scriptOwner(f.text) == ours:
			var age age
			seen.path = path
			switch age, seen.probes = t.read(f.text, f.notes); {
			case t.executable && !f.makeExecutable && f.mode&0o100 == 0:
				seen.fail("it isn't executable", "")
			case age == edited:
				seen.unknown("the script")
			case t.executable && strings.Contains(f.text, "\r\n"):
				seen.fail("it has CRLF line ends, with which it can't start", "")
			case age == earlier || slices.Contains(t.former, path):
				seen.warn(earlierRelease, "")
			}
		}
	}
	return seen, nil
}

func (t script) isLoaded(machine) bool {
	return slices.ContainsFunc(t.allPaths(), func(path string) bool { return scriptOwner(edit.PeekSmall(path)) == ours })
}
