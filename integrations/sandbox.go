package integrations

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// Every cymbal query writes to its index, which Codex's sandbox forbids unless the
// folder is listed in this table and key.
const sandboxTable, sandboxKey = "sandbox_workspace_write", "writable_roots"

// indexesDir returns the folder of cymbal's indexes. The rest of cymbal's cache stays out
// of the agent's reach, since it holds the command by which cymbal is updated.
func indexesDir() string {
	cache, _ := os.UserCacheDir() // newMachine has made sure of a home folder.
	dir, _ := filepath.Abs(filepath.Join(cmp.Or(os.Getenv("CYMBAL_CACHE_DIR"), cache), "cymbal", "repos"))
	return dir
}

// writableRoot is the target for that folder in Codex's config.toml. It is written only
// with [Options.Allow].
type writableRoot struct{ path string }

// rootNote holds the folder that install listed. Nothing in the file marks it as ours.
const rootNote = "root"

func (t writableRoot) install(d *drafts) error {
	if profile, _ := codexProfile(d.site); !d.allow || profile != "" {
		return nil
	}
	f, err := d.open(t.path)
	if err != nil {
		return fmt.Errorf("%w; or leave out --allow, and %s", err, sandboxLine())
	}
	list, err := edit.FindTOMLList(f.text, sandboxTable, sandboxKey)
	if err != nil {
		return f.refuse(fmt.Errorf("%w; correct it, and run this again", err))
	}
	if d.coversIndexes(list.Items) && !f.notes.Has(rootNote) {
		return nil
	}
	if moved := f.notes[rootNote]; moved != "" && moved != indexesDir() { // The cache is elsewhere now.
		list, _ = edit.FindTOMLList(list.Without(moved, f.notes), sandboxTable, sandboxKey)
	}
	text, err := list.With(indexesDir(), f.notes)
	f.put(text)
	// Codex passes over a root that doesn't exist, and cymbal couldn't make it from inside.
	f.notes[rootNote], f.notes[folderNote] = indexesDir(), indexesDir()
	return f.refuse(err)
}

func (t writableRoot) remove(d *drafts) error {
	f, err := d.openIfOurs(t.path)
	if f == nil {
		return err
	}
	list, err := edit.FindTOMLList(f.text, sandboxTable, sandboxKey)
	if !f.notes.Has(rootNote) {
		if slices.Contains(list.Items, indexesDir()) {
			d.note("%s: %s stays in %s, because no receipt says that install added it", t.path, indexesDir(), sandboxKey)
		}
		return nil
	}
	if err != nil {
		return f.refuse(fmt.Errorf("%w; correct it, and run this again", err))
	}
	if text := list.Without(f.notes[rootNote], f.notes); edit.IsBlank(text) {
		f.vacate()
	} else {
		f.release(text)
	}
	return nil
}

// inspect leaves the check to codexSandboxWouldFail, since a root may be in any of
// Codex's files, and matters to hooks at either scope.
func (writableRoot) inspect(*drafts) (inspection, error) { return inspection{}, nil }

// coversIndexes reports whether one of Codex's writable folders holds the indexes.
func (m machine) coversIndexes(roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		if rest, ok := strings.CutPrefix(root, "~"); ok {
			root = m.inHome(rest)
		}
		return isWithin(root, indexesDir())
	})
}

// codexProfile returns the permission profile in use, if any, and the file that selects
// it. With a profile, even a built-in one, Codex ignores the sandbox's table.
func codexProfile(s site) (name, file string) {
	value, file := firstSetting("default_permissions", codexLayers(s))
	name, _ = value.(string)
	return name, file
}

// profileLines says how to let a profile write the indexes. The built-in ones, whose
// names start with a colon, can only be extended.
func profileLines(profile string) string {
	lines := ""
	if strings.HasPrefix(profile, ":") {
		lines = fmt.Sprintf("set `default_permissions = \"cymbal\"`, under `[permissions.cymbal]` add `extends = %s`, and ", edit.QuoteTOML(profile))
		profile = "cymbal"
	}
	return lines + fmt.Sprintf("under `[permissions.%s.filesystem]` add `%s = \"write\"`", edit.QuoteTOML(profile), edit.QuoteTOML(indexesDir()))
}

func sandboxLine() string {
	return fmt.Sprintf("under `[%s]` add `%s = [%s]`", sandboxTable, sandboxKey, edit.QuoteTOML(indexesDir()))
}

// codexSandboxWouldFail reports it if cymbal can't write its index in Codex's sandbox.
func codexSandboxWouldFail(s site) []problem {
	const text = "in Codex's sandbox cymbal can't write its index, so its commands fail"
	layers, config := codexLayers(s), codexConfigAt(s.at(User))
	if profile, file := codexProfile(s); profile != "" {
		if profile == ":danger-full-access" || s.coversIndexes(writableInProfile(profile, layers)) {
			return nil
		}
		return []problem{{file, text, profileLines(profile)}}
	}
	mode, modeFile := firstSetting("sandbox_mode", layers)
	roots, rootsFile := firstSetting(sandboxTable+"."+sandboxKey, layers)
	listed, justListed := s.coversIndexes(stringsIn(roots)), s.allow && s.scope == User
	overridden := slices.Contains(layers[:slices.Index(layers, config)], rootsFile)
	switch {
	case mode == "danger-full-access":
	case mode == "read-only":
		return []problem{{modeFile, text, "set `sandbox_mode = \"workspace-write\"`, and " + sandboxLine()}}
	case !listed && overridden:
		return []problem{{rootsFile, text, "its " + sandboxKey + " replace yours, so add `" + edit.QuoteTOML(indexesDir()) + "` to them"}}
	case justListed: // In a dry run it isn't in the file.
	case !listed:
		return []problem{{config, text, "run `cymbal-hook install codex --allow`, or " + sandboxLine()}}
	case !exists(indexesDir()):
		return []problem{{indexesDir(), text, "run `cymbal index .` once outside Codex, which makes this folder"}}
	}
	return nil
}

// writableInProfile returns the folders that a permission profile, or one that it
// extends, lets a command write to.
func writableInProfile(name string, layers []string) (roots []string) {
	for seen := []string{""}; !slices.Contains(seen, name); {
		seen = append(seen, name)
		parent := ""
		for _, file := range layers {
			profile := lookUp(peekSettings(file), "permissions", name)
			rules, _ := lookUp(profile, "filesystem").(map[string]any)
			for root, access := range rules {
				if access == "write" {
					roots = append(roots, root)
				}
			}
			extends, _ := lookUp(profile, "extends").(string)
			parent = cmp.Or(parent, extends)
		}
		name = parent
	}
	return roots
}
