package target

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// WritableRoot is the target for the folder of cymbal's indexes, in the list of folders that
// Codex's sandbox may write to. It is written only with --allow.
type WritableRoot struct{ Path string }

const rootKey = "root" // in the memo: the folder that install listed

// Install lists the folder, unless the user has.
func (t WritableRoot) Install(j Job) {
	if !j.Allow || j.Layers("codex").First("default_permissions").Text() != "" {
		return
	}
	f := j.Open(t.Path)
	list, err := edit.FindTOMLList(f.Text, hostconfig.RootsTable, hostconfig.RootsKey)
	refuseBroken(f, err)
	if slices.ContainsFunc(list.Items, j.HoldsIndexes) && !f.Memo.Has(rootKey) {
		return
	}
	indexes := hostconfig.Indexes()
	if moved := f.Memo[rootKey]; moved != "" && moved != indexes { // The cache is elsewhere now.
		list, _ = edit.FindTOMLList(list.Without(moved, f.Memo), hostconfig.RootsTable, hostconfig.RootsKey)
	}
	text, err := list.With(indexes, f.Memo)
	f.Refuse(err)
	f.Put(text)
	// Codex passes over a root that doesn't exist, and cymbal couldn't make it from inside.
	f.Memo[rootKey], f.Memo[draft.FolderKey] = indexes, indexes
}

// Remove takes out the folder that Install listed.
func (t WritableRoot) Remove(j Job) {
	f := j.OpenIfOurs(t.Path)
	list, err := edit.FindTOMLList(f.Text, hostconfig.RootsTable, hostconfig.RootsKey)
	if f.Memo.Has(rootKey) {
		refuseBroken(f, err)
		f.Leave(list.Without(f.Memo[rootKey], f.Memo))
	} else if slices.Contains(list.Items, hostconfig.Indexes()) {
		j.Say("%s: %s stays in %s, because no receipt says that install added it", t.Path, hostconfig.Indexes(), hostconfig.RootsKey)
	}
}

// Inspect leaves the check to the host, since a root may be in any of Codex's files.
func (WritableRoot) Inspect(Job) Inspection { return Inspection{} }
