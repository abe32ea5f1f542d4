package integrations

import (
	"path"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// readList is the target for one item under read: in aider's YAML settings.
type readList struct {
	path, item string
	// A project's list replaces the user's, and doesn't add to it.
	replaces, replacedBy string
}

const readKey = "read"

// peek returns the list in a file that we don't edit, or an empty one.
func (t readList) peek(file string) edit.YAMLList {
	list, _ := edit.FindYAMLList(edit.Peek(file), readKey)
	return list
}

func (t readList) isPrimer(item string) bool { return path.Base(item) == path.Base(t.item) }

func (t readList) install(d *drafts) error {
	f, err := d.open(t.path)
	if err != nil {
		return err
	}
	list, err := edit.FindYAMLList(f.text, readKey)
	if err != nil {
		return f.refuse(err)
	}
	inherited := slices.DeleteFunc(t.peek(t.replaces).Items, t.isPrimer)
	if len(inherited) > 0 && !list.Exists() {
		d.note("a project's read: list replaces yours in %s, so its entries were carried over; check them before you commit %s", t.replaces, t.path)
	}
	text, err := list.With(t.item, inherited, f.notes)
	f.put(text)
	return f.refuse(err)
}

func (t readList) remove(d *drafts) error {
	f, list, err := t.find(d)
	if f == nil {
		return err
	}
	// An empty file stops aider from starting.
	if text := list.Without(t.item, f.notes); edit.IsBlank(text) {
		f.vacate()
	} else {
		f.release(text)
		if rest, _ := edit.FindYAMLList(text, readKey); rest.NoSettings && f.notes.Has(createdNote) {
			d.note("%s has only your comments left, and aider won't start with that; delete it, or add a setting", t.path)
		}
	}
	return nil
}

func (t readList) inspect(d *drafts) (seen inspection, err error) {
	f, list, err := t.find(d)
	primer := d.in(d.home, "", path.Base(t.item))
	switch listed := f != nil && slices.Contains(list.Items, t.item); {
	case listed:
		seen.path = t.path
		if file, _ := d.open(primer); file != nil && !file.exists {
			seen.problems = []problem{{t.path, "it lists " + t.item + ", which is gone", ""}}
		}
		seen.problems = append(seen.problems, t.clashes(list)...)
	case err == nil && isFile(primer):
		seen.problems = []problem{{t.path, "aider ignores " + primer + ", because read: doesn't list it", ""}}
	}
	return seen, err
}

// clashes reports a project's list that hides ours, or ours alone that hides the user's.
func (t readList) clashes(list edit.YAMLList) []problem {
	if other := t.peek(t.replacedBy); other.Exists() && !slices.ContainsFunc(other.Items, t.isPrimer) {
		return []problem{{t.replacedBy, "its read: list replaces yours, and so hides the primer", "run `cymbal-hook install aider --scope project`"}}
	}
	if hidden := slices.DeleteFunc(t.peek(t.replaces).Items, t.isPrimer); len(hidden) > 0 && len(list.Items) == 1 {
		return []problem{{t.path, "its read: list hides the one in " + t.replaces, "add those files to it"}}
	}
	return nil
}

func (t readList) find(d *drafts) (*draft, edit.YAMLList, error) {
	f, err := d.openIfOurs(t.path)
	if f == nil {
		return nil, edit.YAMLList{}, err
	}
	list, err := edit.FindYAMLList(f.text, readKey)
	if err != nil {
		return nil, list, f.refuse(err)
	}
	return f, list, nil
}
