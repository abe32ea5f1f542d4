package target

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// Script is the target for a file of code that is ours as a whole. The two kinds are
// made by [Plugin] and [HookScript].
type Script struct {
	// Former are the paths that earlier releases gave it.
	Former []string
	// Rival is the same file at another scope, if the host would run both.
	Rival string

	paths      []string // the names that the host accepts; the first that is free is used
	text       string
	executable bool
	// read says how a script of ours compares with today's, and how to try it.
	read func(text string, memo edit.Memo) (age, []Probe)
	// usersPart, if set, returns an edited script without our lines, or "" if they can't be taken out.
	usersPart func(text string) string
	digest    string // identifies the text in the memo
}

// managedLine, behind a comment sign in its first two lines, marks a script as ours.
const managedLine = " Managed by cymbal-hook: install rewrites this file, and uninstall removes it."

var errNotOurs = errors.New("it exists, and isn't one that cymbal-hook wrote; move it away, and run this again")

func scriptOwner(text string) hookline.Owner {
	for i, line := range strings.SplitN(text, "\n", 3) {
		switch line = strings.TrimSpace(line); {
		case i < 2 && strings.TrimLeft(line, "#/") == managedLine:
			return hookline.Ours
		case i == 0 && line == cymbalsPluginLine:
			return hookline.Cymbals
		}
	}
	return hookline.Users
}

// IsTaken reports whether the script's first name belongs to another's file.
func (t Script) IsTaken() bool {
	return disk.IsFile(t.paths[0]) && scriptOwner(disk.Peek(t.paths[0])) != hookline.Ours
}

// Install writes the script, unless the user has edited it.
func (t Script) Install(j Job) {
	f := t.choose(j)
	// We don't add a second copy, but one that came with a repository may be upgraded.
	if rival := scriptOwner(disk.Peek(t.Rival)); rival != hookline.Users && scriptOwner(f.Text) != hookline.Ours {
		fix := map[hookline.Owner]string{hookline.Ours: "uninstall that scope", hookline.Cymbals: "it is cymbal's own hook, so delete it"}[rival]
		f.Refuse(fmt.Errorf("%s is there already, and the host would run both; %s first", t.Rival, fix))
	}
	if t.executable && f.Mode&0o100 == 0 {
		f.Mode |= f.Mode & 0o444 >> 2 // Whoever may read it may run it.
	}
	// git may have changed the line ends, which only a #! line can't bear.
	onlyLineEndsDiffer := !t.executable && strings.ReplaceAll(f.Text, "\r\n", "\n") == t.text
	if onlyLineEndsDiffer || t.isEdited(f) {
		f.Put(f.Text)
		return
	}
	f.Put(t.text)
	f.Memo[wroteKey] = t.digest
	t.removeFrom(j, t.Former, f)
}

// choose returns the file to write: one that is ours already, or else the first that is free.
func (t Script) choose(j Job) *draft.File {
	for _, path := range slices.Concat(t.Former, t.paths) {
		f := j.OpenIfOurs(path)
		// A script with the user's edits stays where it is.
		if t.isEdited(f) || scriptOwner(f.Text) != hookline.Users && slices.Contains(t.paths, path) {
			return f
		}
	}
	free := slices.IndexFunc(t.paths, func(path string) bool { return !disk.Exists(path) })
	f := j.Open(t.paths[max(free, 0)])
	if f.Exists && (t.executable || !edit.IsBlank(f.Text)) {
		f.Refuse(errNotOurs)
	}
	return f
}

func (t Script) isEdited(f *draft.File) bool {
	age, _ := t.read(f.Text, f.Memo)
	return scriptOwner(f.Text) == hookline.Ours && age == edited
}

// Remove takes our script out, and loses none of the user's edits.
func (t Script) Remove(j Job) {
	if len(t.paths) == 1 && t.IsTaken() {
		j.Say("%s isn't one that cymbal-hook wrote, so it stays", t.paths[0])
	}
	t.removeFrom(j, slices.Concat(t.paths, t.Former), nil)
}

// removeFrom removes our script from each path but that of keep, which a link may lead to.
func (t Script) removeFrom(j Job, paths []string, keep *draft.File) {
	for _, path := range paths {
		f := j.OpenIfOurs(path)
		switch {
		case f == keep || scriptOwner(f.Text) != hookline.Ours:
		case !t.isEdited(f):
			f.Vacate()
		case t.usersPart != nil && t.usersPart(f.Text) != "":
			j.Say("%s stays without our lines, because it has lines of yours", f.Path)
			f.Disown(t.usersPart(f.Text))
		default:
			j.Rescue(f, f.Text)
			f.Vacate()
		}
	}
}

// Inspect reports a script that is stale or can't start, and cymbal's own in its place.
func (t Script) Inspect(j Job) (seen Inspection) {
	for _, path := range slices.Concat(t.paths, t.Former) {
		f := j.OpenIfOurs(path)
		switch scriptOwner(f.Text) {
		case hookline.Cymbals:
			p := Doubled.At(path, cymbalsHook, "")
			if scriptOwner(disk.Peek(t.Rival)) == hookline.Ours { // Install would refuse a second copy.
				p.Fix = "delete it"
			}
			seen.Problems = append(seen.Problems, p)
		case hookline.Ours:
			age, probes := t.read(f.Text, f.Memo)
			seen.Path, seen.Probes = path, probes
			switch {
			case t.executable && f.Mode&0o100 == 0:
				seen.Add(Broken, "it isn't executable", "")
			case age == edited:
				seen.edited("the script")
			case t.executable && strings.Contains(f.Text, "\r\n"):
				seen.Add(Broken, "it has CRLF line ends, with which it can't start", "")
			case age == earlier || slices.Contains(t.Former, path):
				seen.Add(Notice, earlierRelease, "")
			}
		}
	}
	return seen
}
