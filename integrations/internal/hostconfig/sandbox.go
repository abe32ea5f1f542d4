package hostconfig

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// SandboxStops reports whether the settings of a host that works in dir show that its
// sandbox keeps cymbal from writing its index, which every query does.
func SandboxStops(host, dir string) bool {
	s, err := Find(dir)
	return err == nil && s.Sandbox(host).Fix != ""
}

// A Sandbox says how a host's sandbox stops cymbal. It is zero if that doesn't.
type Sandbox struct {
	File, Fix string // the file that decides it, and what the user can do
	Unlisted  bool   // all that it lacks is the folder that --allow lists
}

// The list of the folders that Codex's sandbox may write to.
const (
	RootsTable = "sandbox_workspace_write"
	RootsKey   = "writable_roots"
)

// Indexes returns the folder of cymbal's indexes. The rest of cymbal's cache stays out of
// the agent's reach, since it holds the command by which cymbal is updated.
func Indexes() string {
	cache, _ := os.UserCacheDir() // Find has made sure of a home folder.
	dir, _ := filepath.Abs(filepath.Join(cmp.Or(os.Getenv("CYMBAL_CACHE_DIR"), cache), "cymbal", "repos"))
	return dir
}

// Sandbox reads the settings of Codex's or Claude Code's sandbox. Any other host's is open.
func (s Site) Sandbox(host string) Sandbox {
	switch host {
	case "codex":
		return s.codexSandbox(s.Layers(host))
	case "claude-code":
		return s.claudeSandbox(s.Layers(host))
	}
	return Sandbox{}
}

func (s Site) claudeSandbox(layers Layers) Sandbox {
	enabled := layers.First("sandbox.enabled")
	isExcluded := slices.ContainsFunc(layers.Items("sandbox.excludedCommands"), func(v Value) bool {
		return v.Text() == "cymbal" || commandMatches(v.Text(), "cymbal show Name")
	})
	if enabled.Any != true || s.Windows || isExcluded || layers.First("sandbox.filesystem.disabled").Any == true {
		return Sandbox{}
	}
	folders := append(layers.Items("sandbox.filesystem.allowWrite"), layers.Items("permissions.additionalDirectories")...)
	return s.listed(folders, enabled.File, "run `cymbal-hook install claude-code --allow`")
}

func (s Site) codexSandbox(layers Layers) Sandbox {
	if profile := layers.First("default_permissions"); profile.Text() != "" { // Codex then ignores its writable roots.
		return s.codexProfile(profile, layers)
	}
	indexes := edit.QuoteTOML(Indexes())
	byHand := fmt.Sprintf("under `[%s]` add `%s = [%s]`", RootsTable, RootsKey, indexes)
	mode, roots := layers.First("sandbox_mode"), layers.First(RootsTable+"."+RootsKey)
	box := s.listed(roots.Items(), s.At(User).Settings("codex"), "run `cymbal-hook install codex --allow`, or "+byHand)
	rank := func(file string) int { return slices.IndexFunc(layers, func(v Value) bool { return v.File == file }) }
	switch {
	case mode.Text() == "danger-full-access":
		return Sandbox{}
	case mode.Text() == "read-only":
		return Sandbox{File: mode.File, Fix: "set `sandbox_mode = \"workspace-write\"`, and " + byHand}
	case box.Unlisted && roots.Any != nil && rank(roots.File) < rank(box.File):
		return Sandbox{File: roots.File, Fix: "its writable_roots replace yours, so add `" + indexes + "` to them"}
	}
	return box
}

func (s Site) codexProfile(profile Value, layers Layers) Sandbox {
	name, fix := profile.Text(), ""
	if name == ":danger-full-access" || slices.ContainsFunc(writableInProfile(name, layers), s.HoldsIndexes) {
		return Sandbox{}
	}
	if strings.HasPrefix(name, ":") { // A built-in profile can only be extended.
		fix = fmt.Sprintf("set `default_permissions = \"cymbal\"`, under `[permissions.cymbal]` add `extends = %s`, and ", edit.QuoteTOML(name))
		name = "cymbal"
	}
	fix += fmt.Sprintf("under `[permissions.%s.filesystem]` add `%s = \"write\"`", edit.QuoteTOML(name), edit.QuoteTOML(Indexes()))
	return Sandbox{File: profile.File, Fix: fix}
}

// listed judges a list of writable folders.
func (s Site) listed(folders []Value, file, fix string) Sandbox {
	switch {
	case !slices.ContainsFunc(folders, func(v Value) bool { return s.HoldsIndexes(v.Text()) }):
		return Sandbox{File: file, Fix: fix, Unlisted: true}
	case !disk.Exists(Indexes()): // The host passes over it.
		return Sandbox{File: Indexes(), Fix: "make this folder"}
	}
	return Sandbox{}
}

// HoldsIndexes reports whether a folder from a host's settings has [Indexes] in it.
func (s Site) HoldsIndexes(folder string) bool {
	return disk.IsWithin(s.Join("", strings.TrimSuffix(folder, "/**")), Indexes())
}

// writableInProfile returns the folders that a permission profile, or one that it
// extends, lets a command write to.
func writableInProfile(name string, layers Layers) (folders []string) {
	for seen := []string{""}; !slices.Contains(seen, name); {
		seen = append(seen, name)
		parent := ""
		for _, layer := range layers {
			profile := layer.Get("permissions", name)
			for folder, access := range profile.Get("filesystem").Members() {
				if access == "write" {
					folders = append(folders, folder)
				}
			}
			parent = cmp.Or(parent, profile.Get("extends").Text())
		}
		name = parent
	}
	return folders
}
