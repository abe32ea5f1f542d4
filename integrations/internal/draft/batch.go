// Package draft holds edits to the user's files in memory, and then writes them.
//
// It keeps the receipt in step with the files, so that an uninstall can give back the
// same bytes. It knows nothing of hosts.
package draft

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A Batch is drafts that are written together, so that a refusal of one writes none.
// Editing goes on after a refusal, to no effect, and Err or Commit returns the first.
type Batch struct {
	hostconfig.Site
	Messages []string // for the user

	workspace *Workspace
	files     []*File
	err       error
}

// Batch starts a batch. At a project's scopes, it refuses a link out of the project.
func (w *Workspace) Batch(s hostconfig.Site) *Batch { return &Batch{workspace: w, Site: s} }

// Say adds a message for the user.
func (b *Batch) Say(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !slices.Contains(b.Messages, message) {
		b.Messages = append(b.Messages, message)
	}
}

// Changed reports whether any file would change.
func (b *Batch) Changed() bool { return slices.ContainsFunc(b.files, (*File).changed) }

// Err returns the first refusal.
func (b *Batch) Err() error { return b.err }

var errLinkedOut = errors.New("it is a link out of the project's files")

// Open returns the draft of a file, which need not exist. It refuses one that can't be read.
func (b *Batch) Open(path string) *File {
	f, err := b.open(path)
	f.Refuse(err)
	return f
}

func (b *Batch) open(path string) (f *File, err error) {
	f = &File{Path: path, Mode: 0o666, Memo: edit.Memo{}, batch: b, folderMode: 0o777}
	f.found.Path, f.found.SpareDir = disk.Resolve(path), b.workspace.stateFolder
	if disk.IsLink(f.found.Path) {
		return f, errors.New("it is a link that can't be followed; mend it, or move it away")
	}
	root := disk.Resolve(b.Root)
	isOutside := !disk.IsWithin(root, f.found.Path) || disk.IsWithin(filepath.Join(root, ".git"), f.found.Path)
	if b.Scope != hostconfig.User && isOutside {
		return f, fmt.Errorf("%w, to %s; replace the link, or use --scope user", errLinkedOut, f.found.Path)
	}
	if i := slices.IndexFunc(b.files, f.isSame); i >= 0 {
		return b.files[i], nil
	}
	if i := slices.IndexFunc(b.workspace.planned, f.isSame); i >= 0 {
		planned := b.workspace.planned[i]
		f.found.Old, f.found.Exists = planned.after(), planned.Exists
		f.Mode, f.oldMode = planned.Mode, planned.Mode
		maps.Copy(f.Memo, planned.Memo)
	} else {
		err = f.read()
		b.workspace.recall(f)
	}
	if err != nil {
		return f, err
	}
	f.Exists, f.Text = f.found.Exists, strings.TrimPrefix(f.found.Old, disk.BOM)
	b.files = append(b.files, f)
	return f, nil
}

// OpenIfOurs is like Open, for a caller that only looks for our own text. For a file that can't
// have any, it returns a draft outside the batch, so that a stranger's broken file is no obstacle.
func (b *Batch) OpenIfOurs(path string) *File {
	f, err := b.open(path)
	switch {
	case err == nil && (MayHaveOurs(f.Text) || len(f.Memo) > 0):
		return f
	case err == nil:
		f.Disown(f.Text)
	case !errors.Is(err, errLinkedOut) && strings.Contains(disk.Peek(path), "cymbal-hook"):
		f.Refuse(err)
	}
	return &File{Path: path, Text: f.Text, Memo: edit.Memo{}, batch: &Batch{}}
}

// MayHaveOurs is a quick test that passes any text of ours. A hook that runs a renamed
// binary may have only its arguments to show for it.
func MayHaveOurs(text string) bool {
	return strings.Contains(text, "cymbal") || strings.Contains(text, "--format=")
}

// rescueFolder is in the state folder, and outlives the rest of it. A copy can't stay beside
// its file, because hosts load whatever is in their folders.
const rescueFolder = "edited"

// Rescue keeps a copy of a text that is about to be removed from f, and says where. It is
// for a plugin or a block in which we can't tell the user's words from ours.
func (b *Batch) Rescue(f *File, text string) {
	path := filepath.Join(b.workspace.stateFolder, rescueFolder, Digest(text)+"-"+filepath.Base(f.Path))
	b.Say("%s had your edits, so a copy of what was removed is in %s", f.Path, path)
	saved := &File{Path: path, Text: text, Exists: true, Mode: 0o600, folderMode: 0o700, batch: b}
	saved.found.Path = path
	_ = saved.read() // If something is in the way, the write says so.
	// Drafts are written in order, so the text isn't removed unless its copy is safe.
	b.files = slices.Insert(b.files, 0, saved)
}

// A Change is one file's contents before and after.
type Change struct {
	Path             string
	Before, After    string
	Created, Deleted bool
}

// Commit writes the drafts that differ from their files, and stops at a failure.
func (b *Batch) Commit() (changes []Change, err error) {
	for _, f := range b.files {
		f.Refuse(f.checkWritable())
	}
	for _, f := range b.files {
		if b.err == nil {
			f.Refuse(b.workspace.commit(f))
		}
		if b.err == nil && f.changed() {
			changes = append(changes, Change{Path: f.Path, Before: f.found.Old, After: f.after(), Created: !f.found.Exists, Deleted: !f.Exists})
		}
	}
	return changes, b.err
}
