package target

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// Rules is the target for the primer, as a marked block in a Markdown file.
type Rules struct {
	Host string
	// Path is the file that the host reads now, and Others are those that it may have
	// read when we were installed.
	Path   string
	Others []string

	// Header is the front matter of a dedicated file. Its last setting is what makes the
	// host load the file.
	Header string
	// Hides is a file that Zed stops reading once Path exists, or "".
	Hides    string
	MaxChars int
}

// pastedKey holds the primer that the user had pasted where the block now is.
const pastedKey = "pasted"

// isDedicated reports whether a file is for us alone, going by its name.
func isDedicated(path string) bool { return strings.Contains(filepath.Base(path), "cymbal") }

// Install adds the block or renews its text. A pasted primer becomes the block.
func (t Rules) Install(j Job) {
	f := j.Open(t.Path)
	block, err := edit.FindBlock(f.Text)
	f.Refuse(err)
	if len(block.Owners) == 0 { // The memo may be of another branch's block.
		delete(f.Memo, pastedKey)
	}
	pasted := t.pasted(f.Text)
	switch {
	case t.Hides != "" && !f.Exists:
		f.Refuse(fmt.Errorf("creating it would hide %s from Zed; create it yourself, as a link to that file or with the rules it needs, and run this again", t.Hides))
	case len(block.Owners) > 0:
	case len(pasted.Owners) > 0:
		block, f.Memo[pastedKey] = pasted, pasted.Body()
	case isDedicated(t.Path) && !edit.IsBlank(f.Text):
		f.Refuse(errNotOurs)
	case isDedicated(t.Path):
		block, _ = edit.FindBlock(strings.TrimSuffix(t.Header, "\n"))
	}
	body := block.Body()
	if edit.IsBlank(body) || ageOf(body, remind.Primer(), f.Memo) == earlier {
		body = remind.Primer()
		f.Memo[wroteKey] = draft.Digest(body)
	}
	f.Put(block.With(t.Host, body))
	if n := len(utf16.Encode([]rune(f.Text))); t.MaxChars > 0 && n > t.MaxChars {
		f.Refuse(fmt.Errorf("it would have %d characters, and the host reads %d; shorten it, or use --scope project", n, t.MaxChars))
	}
	t.removeFrom(j, t.Others, f)
}

// pasted returns the block that a pasted primer would make. It has no owners if there is no
// such primer on lines of its own, or if the file has a block already.
func (t Rules) pasted(text string) edit.Block {
	p := hostconfig.PastedPrimer(text)
	block, err := edit.FindBlock(edit.Enclose(text, p.Start, p.End, t.Host))
	if !p.Primer || err != nil || block.Unmarked(block.Body()) != text {
		return edit.Block{}
	}
	return block
}

// Remove takes the host out of the block, and the block out with its last host.
func (t Rules) Remove(j Job) {
	if isDedicated(t.Path) && len(t.pasted(disk.Peek(t.Path)).Owners) > 0 {
		j.Say("%s stays, because install didn't write it", t.Path)
	}
	t.removeFrom(j, t.paths(), nil)
}

func (t Rules) paths() []string { return append([]string{t.Path}, t.Others...) }

// removeFrom takes the host out of each file but keep, which a link may lead to.
func (t Rules) removeFrom(j Job, paths []string, keep *draft.File) {
	for _, path := range paths {
		f := j.OpenIfOurs(path)
		block, err := edit.FindBlock(f.Text)
		f.Refuse(err)
		if len(block.Owners) == 0 {
			f.Disown(f.Text)
		}
		if f == keep || !slices.Contains(block.Owners, t.Host) {
			continue
		}
		rest := block.Without(t.Host)
		isEdited := !edit.IsBlank(block.Body()) && ageOf(block.Body(), remind.Primer(), f.Memo) == edited
		switch {
		case len(block.Owners) > 1:
			f.Put(rest)
			continue
		case f.Memo.Has(pastedKey) && isEdited:
			rest = block.Unmarked(block.Body())
		case f.Memo.Has(pastedKey):
			rest = block.Unmarked(f.Memo[pastedKey])
		case isEdited:
			j.Rescue(f, block.Body())
		}
		if isDedicated(path) && slices.Equal(strings.Fields(rest), strings.Fields(t.Header)) {
			rest = ""
		}
		f.Leave(rest)
	}
}

// Inspect reports a block that is stale, or that the host wouldn't read.
func (t Rules) Inspect(j Job) Inspection {
	for _, path := range t.paths() {
		f := j.OpenIfOurs(path)
		block, err := edit.FindBlock(f.Text)
		f.Refuse(err)
		if isDedicated(path) && len(block.Owners) == 0 { // The user may have made our file with remind.
			block = t.pasted(f.Text)
		}
		if err == nil && slices.Contains(block.Owners, t.Host) {
			return t.inspectBlock(path, f, block)
		}
	}
	return Inspection{}
}

func (t Rules) inspectBlock(path string, f *draft.File, block edit.Block) Inspection {
	seen := Inspection{Path: path}
	wanted := hostconfig.FrontMatter(t.Header)
	setting := wanted[strings.LastIndexByte(wanted, '\n')+1:]
	switch age := ageOf(block.Body(), remind.Primer(), f.Memo); {
	case path != t.Path:
		seen.Add(Broken, "the rules belong in "+t.Path+" now; here they are ignored, or hide that file", "")
	case t.Hides != "" && edit.IsBlank(block.Outside()):
		seen.Add(Broken, "it has only our block, and hides "+t.Hides+" from Zed", "copy that file's rules into it, or make it a link to that file")
	case isDedicated(t.Path) && !strings.Contains(hostconfig.FrontMatter(f.Text), setting):
		seen.Add(Broken, "the host ignores it without `"+setting+"`", "put that in its front matter")
	case age == earlier || edit.IsBlank(block.Body()):
		seen.Add(Broken, "the rules text is stale", "")
	case age == edited:
		seen.Add(Fine, "your edits to the rules text stay (to get ours back, empty the block and install again)", "")
	}
	return seen
}
