package draft

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/atomicfile"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A File is the draft of one file: how it is, and how it will be.
type File struct {
	Path   string // as the host knows it
	Text   string // without a byte order mark
	Exists bool
	Mode   fs.FileMode
	Memo   edit.Memo

	batch               *Batch
	found               atomicfile.UsersFile // its path has no links
	oldMode, folderMode fs.FileMode
	ours                bool // it has something of ours, so the receipt keeps its memo
	disowned            bool // it has nothing of ours any more, so the receipt drops its memo
}

// The keys that this package has in a memo.
const (
	CreatedKey = "created"
	BlankKey   = "blank"  // the white space that was all the file had
	FolderKey  = "folder" // a folder that has to exist for as long as the file names it
)

// Put gives the file text that has something of ours in it.
func (f *File) Put(text string) {
	if !f.Exists {
		f.Memo[CreatedKey] = ""
	} else if edit.IsBlank(f.Text) {
		f.Memo[BlankKey] = f.Text
	}
	f.Text, f.Exists = text, true
	f.ours, f.disowned = true, false
}

// Disown gives the file text that has nothing of ours left.
func (f *File) Disown(text string) { f.Text, f.disowned = text, true }

// Vacate is Disown for a file that has nothing of the user's either. It is deleted,
// unless it was there and blank before us, or the user has linked to it.
func (f *File) Vacate() {
	f.Disown(f.Memo[BlankKey])
	linked := disk.IsLink(f.Path) || atomicfile.HasOtherNames(f.found.Path)
	f.Exists = f.Memo.Has(BlankKey) || linked && !f.Memo.Has(CreatedKey)
}

// Leave is Disown, or Vacate if the text is blank.
func (f *File) Leave(text string) {
	f.Disown(text)
	if edit.IsBlank(text) {
		f.Vacate()
	}
}

// Refuse fails the batch, unless err is nil.
func (f *File) Refuse(err error) {
	if err != nil && f.batch.err == nil {
		f.batch.err = fmt.Errorf("%s: %w", f.Path, err)
	}
}

// Digest identifies a text whatever git or a formatter has done to its white space.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(text), " ")))
	return hex.EncodeToString(sum[:8])
}

// isSame reports whether two drafts are of one file, under one name or as hard links.
func (f *File) isSame(other *File) bool {
	return f.found.Path == other.found.Path || disk.SameFile(f.found.Path, other.found.Path)
}

func (f *File) after() string {
	switch {
	case !f.Exists:
		return ""
	case strings.HasPrefix(f.found.Old, disk.BOM):
		return disk.BOM + f.Text
	}
	return f.Text
}

func (f *File) changed() bool {
	return f.Exists != f.found.Exists || f.after() != f.found.Old || f.found.Exists && f.Mode != f.oldMode
}

func (f *File) read() error {
	text, mode, err := disk.Read(f.found.Path, disk.Large)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if strings.Contains(text, "\x00") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		err = errors.New("it is UTF-16 or binary; save it as UTF-8")
	}
	f.found.Old, f.found.Exists = text, true
	f.Mode, f.oldMode = mode, mode
	return cmp.Or(f.found.CheckWhole(), err)
}

// checkWritable returns the reason that a draft can't be written, if one can be foreseen.
func (f *File) checkWritable() error {
	switch {
	case !f.changed():
	case f.found.Exists && f.Mode&0o200 == 0:
		return errors.New("it is read-only; make it writable, or wire it by hand")
	case len(f.after()) > disk.Large:
		return fmt.Errorf("it would be over the limit of %d KiB; make it smaller", disk.Large>>10)
	}
	return nil
}

func (f *File) write() error {
	if dir := f.Memo[FolderKey]; f.ours && dir != "" {
		if err := atomicfile.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	switch {
	case !f.changed():
		f.found.Tidy()
		return nil
	case !f.Exists:
		return f.found.Remove()
	}
	if err := atomicfile.MkdirAll(filepath.Dir(f.found.Path), f.folderMode); err != nil {
		return err
	}
	if f.found.Exists && f.Mode != f.oldMode {
		if err := os.Chmod(f.found.Path, f.Mode); err != nil {
			return err
		}
	}
	return f.found.Write([]byte(f.after()), f.Mode)
}
