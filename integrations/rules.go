package integrations

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// rules is the target for the primer, as a marked block in a Markdown file.
type rules struct {
	owner string
	// path is the file that the host reads now, and others are those that it may have
	// read when we were installed.
	path   string
	others []string

	// header is the front matter of a file of our own, whose name has "cymbal" in it.
	// Its last setting is what makes the host load the file.
	header string
	// hides are the files that a host stops reading once path exists.
	hides    []string
	maxChars int
}

func isDedicated(path string) bool {
	return strings.Contains(path[strings.LastIndexAny(path, `/\`)+1:], "cymbal")
}

func (t rules) install(d *drafts) error {
	f, err := d.open(t.path)
	if err != nil {
		return err
	}
	block, err := edit.FindBlock(f.text)
	if err != nil {
		return f.refuse(err)
	}
	if hidden := firstFile(t.hides); hidden != "" && !f.exists {
		return f.refuse(fmt.Errorf("creating it would hide %s from Zed; create it yourself, as a link to that file or with the rules it needs, and run this again", hidden))
	}
	if isDedicated(t.path) && len(block.Owners) == 0 {
		switch {
		case t.isRemindOutput(f.text):
			return nil
		case !edit.IsBlank(f.text):
			return f.refuse(errNotOurs)
		}
		block, _ = edit.FindBlock(strings.TrimSuffix(t.header, "\n"))
	}
	body := block.Body()
	if edit.IsBlank(body) || ageOf(body, remind.Primer(), f.notes) == earlier {
		body = remind.Primer()
		f.notes[wroteNote] = digest(body)
	}
	f.put(block.With(t.owner, body))
	if n := len(utf16.Encode([]rune(f.text))); t.maxChars > 0 && n > t.maxChars {
		return f.refuse(fmt.Errorf("it would have %d characters, and the host reads %d; shorten it, or use --scope project", n, t.maxChars))
	}
	return t.removeFrom(d, t.others, f)
}

// isRemindOutput reports whether the user made the file with some release's remind. It
// does the job, and is theirs to renew or remove.
func (t rules) isRemindOutput(text string) bool {
	return isDedicated(t.path) && t.isSwitchedOn(text) && ageOf(withoutFrontMatter(text), remind.Primer(), nil) != edited
}

// setting returns the line of front matter that makes the host load a file, or "".
func (t rules) setting() string {
	settings := strings.TrimSuffix(t.header, "\n---\n\n")
	return settings[strings.LastIndexByte(settings, '\n')+1:]
}

func (t rules) isSwitchedOn(text string) bool {
	return strings.Contains(strings.TrimSuffix(text, withoutFrontMatter(text)), t.setting())
}

func withoutFrontMatter(text string) string {
	if _, rest, closed := strings.Cut(text, "\n---"); closed && strings.HasPrefix(text, "---") {
		return rest
	}
	return text
}

// isLoaded reports whether the host would find a primer of ours in the file.
func (t rules) isLoaded(machine) bool {
	text := edit.PeekSmall(t.path)
	block, _ := edit.FindBlock(text)
	hasBlock := len(block.Owners) > 0 && !edit.IsBlank(block.Body())
	return hasBlock && (!isDedicated(t.path) || t.isSwitchedOn(text)) || t.isRemindOutput(text)
}

func (t rules) remove(d *drafts) error {
	if t.isRemindOutput(edit.Peek(t.path)) {
		d.note("%s stays, because install didn't write it", t.path)
	}
	return t.removeFrom(d, t.paths(), nil)
}

func (t rules) paths() []string { return append([]string{t.path}, t.others...) }

// removeFrom takes the owner out of each file but keep, which a link may lead to.
func (t rules) removeFrom(d *drafts, paths []string, keep *draft) error {
	for _, path := range paths {
		f, block, err := t.find(d, path)
		if err != nil {
			return err
		}
		if f == nil || f == keep {
			continue
		}
		isEdited := !edit.IsBlank(block.Body()) && ageOf(block.Body(), remind.Primer(), f.notes) == edited
		if isEdited && len(block.Owners) == 1 {
			d.rescue(f, block.Body())
		}
		switch rest := block.Without(t.owner); {
		case len(block.Owners) > 1:
			f.put(rest)
		case edit.IsBlank(rest), isDedicated(path) && slices.Equal(strings.Fields(rest), strings.Fields(t.header)):
			f.vacate()
		default:
			f.release(rest)
		}
	}
	return nil
}

// find returns a file and its block, if the owner is among the block's.
func (t rules) find(d *drafts, path string) (*draft, edit.Block, error) {
	f, err := d.openIfOurs(path)
	if f == nil {
		return nil, edit.Block{}, err
	}
	block, err := edit.FindBlock(f.text)
	if err != nil || !slices.Contains(block.Owners, t.owner) {
		f.released = f.released || err == nil && len(block.Owners) == 0
		return nil, block, f.refuse(err)
	}
	return f, block, nil
}

func (t rules) inspect(d *drafts) (seen inspection, err error) {
	if text := edit.Peek(t.path); t.isRemindOutput(text) {
		if seen.path = t.path; ageOf(withoutFrontMatter(text), remind.Primer(), nil) == earlier {
			seen.warn("it has an earlier release's primer, and install didn't write it", "delete it, and install again")
		}
		return seen, nil
	} else if t.header != "" && isDedicated(t.path) && ageOf(text, remind.Primer(), nil) != edited {
		return inspection{problems: []problem{{t.path, "the host ignores it without front matter", "delete it, and install again"}}}, nil
	}
	for _, path := range t.paths() {
		f, block, err := t.find(d, path)
		if err != nil {
			return seen, err
		}
		if f == nil {
			continue
		}
		seen.path = path
		switch hidden, age := firstFile(t.hides), ageOf(block.Body(), remind.Primer(), f.notes); {
		case path != t.path:
			seen.fail("the rules belong in "+t.path+" now; here they are ignored, or hide that file", "")
		case hidden != "" && block.IsAlone():
			seen.fail("it has only our block, and hides "+hidden+" from Zed", "copy that file's rules into it, or make it a link to that file")
		case isDedicated(path) && !t.isSwitchedOn(f.text):
			seen.fail("the host ignores it without `"+t.setting()+"`", "put that back in its front matter")
		case age == earlier || edit.IsBlank(block.Body()):
			seen.fail("the rules text is stale", "")
		case age == edited:
			seen.keep("your edits to the rules text stay (to get ours back, empty the block and install again)")
		}
		break
	}
	return seen, nil
}

func firstFile(paths []string) string {
	if i := slices.IndexFunc(paths, isFile); i >= 0 {
		return paths[i]
	}
	return ""
}
