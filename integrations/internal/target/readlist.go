package target

import (
	"path"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// ReadList is the target for the item under read: in aider's YAML settings that names
// the file with the primer.
type ReadList struct {
	Path, Item, Primer string
	// A project's list replaces the user's, and doesn't add to it.
	Replaces, ReplacedBy string
}

const readKey = "read"

func (t ReadList) isPrimer(item string) bool { return path.Base(item) == path.Base(t.Item) }

// inherited returns the user's own items in the list that ours replaces.
func (t ReadList) inherited() []string {
	list, _ := edit.FindYAMLList(disk.Peek(t.Replaces), readKey)
	return slices.DeleteFunc(list.Items, t.isPrimer)
}

// Install adds the item. A new list gets the items of the one that it replaces.
func (t ReadList) Install(j Job) {
	f := j.Open(t.Path)
	list, err := edit.FindYAMLList(f.Text, readKey)
	refuseBroken(f, err)
	if len(t.inherited()) > 0 && !list.Exists() {
		j.Say("a project's read: list replaces yours in %s, so its entries were carried over; check them before you commit %s", t.Replaces, t.Path)
	}
	text, err := list.With(t.Item, t.inherited(), f.Memo)
	f.Refuse(err)
	f.Put(text)
}

// Remove takes the item out.
func (t ReadList) Remove(j Job) {
	f := j.OpenIfOurs(t.Path)
	list, err := edit.FindYAMLList(f.Text, readKey)
	refuseBroken(f, err)
	f.Leave(list.Without(t.Item, f.Memo))
	if rest, _ := edit.FindYAMLList(f.Text, readKey); rest.NoSettings && f.Exists && f.Memo.Has(draft.CreatedKey) {
		j.Say("%s has only your comments left, and aider won't start with that; delete it, or add a setting", t.Path)
	}
}

// Inspect reports a primer that aider wouldn't read, and a list of ours that hides the user's.
func (t ReadList) Inspect(j Job) (seen Inspection) {
	f := j.OpenIfOurs(t.Path)
	list, err := edit.FindYAMLList(f.Text, readKey)
	refuseBroken(f, err)
	if !slices.Contains(list.Items, t.Item) {
		if j.Err() == nil && disk.IsFile(t.Primer) {
			seen.Problems = []Problem{Broken.At(t.Path, "aider ignores "+t.Primer+", because read: doesn't list it", "")}
		}
		return seen
	}
	seen.Path = t.Path
	if !j.Open(t.Primer).Exists {
		seen.Add(Broken, "it lists "+t.Item+", which is gone", "")
	}
	if len(t.inherited()) > 0 && len(list.Items) == 1 {
		seen.Add(Broken, "its read: list hides the one in "+t.Replaces, "add those files to it")
	}
	if other, _ := edit.FindYAMLList(disk.Peek(t.ReplacedBy), readKey); other.Exists() && !slices.ContainsFunc(other.Items, t.isPrimer) {
		const text, fix = "its read: list replaces yours, and so hides the primer", "run `cymbal-hook install aider --scope project`"
		seen.Problems = append(seen.Problems, Broken.At(t.ReplacedBy, text, fix))
	}
	return seen
}
