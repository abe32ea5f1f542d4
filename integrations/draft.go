package integrations

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// drafts are one host's edits, held in memory so that a refusal writes nothing.
type drafts struct {
	site
	workspace *workspace
	files     []*draft
	notes     []string // for the user
}

func (w *workspace) drafts(s site) *drafts { return &drafts{site: s, workspace: w} }

func (d *drafts) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
}

// changed reports whether any file would change.
func (d *drafts) changed() bool { return slices.ContainsFunc(d.files, (*draft).changed) }

// canRemove reports whether an uninstall would find something of a target to remove.
func (d *drafts) canRemove(t target) bool { return t.remove(d) == nil && d.changed() }

// A draft is one file as it is and as it will be.
type draft struct {
	path, resolved string // as the host knows it, and with links resolved
	mode           fs.FileMode
	makeExecutable bool // the file exists, but lacks the mode that a script needs
	private        bool // only the user may enter the folders that are made for it

	before          string
	bom, text       string
	existed, exists bool

	notes    edit.Notes
	ours     bool // it has something of ours, so the receipt keeps its notes
	released bool // it has nothing of ours any more, so the receipt drops them
}

const (
	createdNote = "created"
	blankNote   = "blank"  // the white space that was all the file had
	folderNote  = "folder" // a folder that has to exist for as long as the file names it
)

var errLinkedOut = errors.New("it is a link out of the project's files")

// open returns the draft of a file, which need not exist.
func (d *drafts) open(path string) (*draft, error) {
	f, err := d.load(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// openIfOurs is like open, for a caller that only looks for our own text. It returns nil
// and no error for a file that can't have any, so that a stranger's broken file is no obstacle.
func (d *drafts) openIfOurs(path string) (*draft, error) {
	f, err := d.open(path)
	if err == nil && (mayHaveOurs(f.text) || len(f.notes) > 0) {
		return f, nil
	}
	if err == nil {
		f.released = true
		return nil, nil
	}
	if errors.Is(err, errLinkedOut) || !strings.Contains(edit.Peek(path), bareName) {
		return nil, nil
	}
	return nil, err
}

// mayHaveOurs is a quick test that passes any text of ours. A hook that runs a renamed
// binary may have only its arguments to show for it.
func mayHaveOurs(text string) bool {
	return strings.Contains(text, "cymbal") || strings.Contains(text, "--format=")
}

func (d *drafts) load(path string) (*draft, error) {
	resolved, err := resolve(path, 0)
	if err != nil {
		return nil, err
	}
	if d.scope != User {
		root, _ := resolve(d.root, 0)
		if !isWithin(root, resolved) || isWithin(filepath.Join(root, ".git"), resolved) {
			return nil, fmt.Errorf("%w, to %s; replace the link, or use --scope user", errLinkedOut, resolved)
		}
	}
	for _, f := range d.files {
		if f.is(resolved) {
			return f, nil
		}
	}
	f := &draft{path: path, resolved: resolved, mode: 0o666, notes: edit.Notes{}}
	if earlier := d.workspace.pendingDraft(resolved); earlier != nil {
		f.before, f.existed, f.mode = earlier.after(), earlier.exists, earlier.mode
		maps.Copy(f.notes, earlier.notes)
	} else if err := f.read(); err != nil {
		return nil, err
	} else if f.existed {
		maps.Copy(f.notes, d.workspace.notesOn(path, resolved))
	}
	f.exists, f.text = f.existed, strings.TrimPrefix(f.before, edit.BOM)
	f.bom = f.before[:len(f.before)-len(f.text)]
	d.files = append(d.files, f)
	return f, nil
}

func (f *draft) read() error {
	text, mode, err := edit.ReadFile(f.resolved)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	f.before, f.existed, f.mode = text, true, mode
	return cmp.Or(f.onDisk().CheckWhole(), err)
}

// is reports whether the draft is of that file, under this name or as a hard link.
func (f *draft) is(resolved string) bool {
	return f.resolved == resolved || sameFile(f.resolved, resolved)
}

// resolve follows links, even when the end of the path doesn't exist yet.
func resolve(path string, depth int) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || depth > 255 || filepath.Dir(path) == path {
		return resolved, err
	}
	dir, err := resolve(filepath.Dir(path), depth+1)
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, filepath.Base(path))
	link, err := os.Readlink(path)
	if err != nil {
		return path, nil //nolint:nilerr // it is no link
	}
	if !filepath.IsAbs(link) {
		link = filepath.Join(dir, link)
	}
	return resolve(link, depth+1)
}

func (f *draft) after() string {
	if !f.exists {
		return ""
	}
	return f.bom + f.text
}

func (f *draft) changed() bool {
	return f.exists != f.existed || f.after() != f.before || f.makeExecutable
}

// put gives the file text that has something of ours in it.
func (f *draft) put(text string) {
	if !f.exists {
		f.notes[createdNote] = ""
	} else if edit.IsBlank(f.text) {
		f.notes[blankNote] = f.text
	}
	f.text, f.exists, f.ours = text, true, true
}

// release gives the file text that has nothing of ours left.
func (f *draft) release(text string) { f.text, f.released = text, true }

// vacate is release for a file that has nothing of the user's either. It is deleted,
// unless it was there and blank before us, or the user has linked to it.
func (f *draft) vacate() {
	f.release(f.notes[blankNote])
	info, err := os.Lstat(f.path)
	linked := err == nil && info.Mode()&fs.ModeSymlink != 0 || atomicfile.HasOtherNames(f.resolved)
	f.exists = f.notes.Has(blankNote) || linked && !f.notes.Has(createdNote)
}

// refuse names the file in an error from an editor.
func (f *draft) refuse(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.path, err)
}
