package hostconfig

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// SandboxStops reports whether the settings of a host that works in dir show that its
// sandbox keeps cymbal from writing its index, which every query does.
func SandboxStops(host, dir string) bool {
	s, err := Find(dir)
	return err == nil && s.Sandbox(host).Cause != Open
}

// A Sandbox says whether a host's sandbox stops cymbal, and which file decides that.
type Sandbox struct {
	Cause   Cause
	File    string
	Profile string // Codex's permission profile. With one, Codex ignores its writable roots.
}

// A Cause is why cymbal can't write its index.
type Cause uint8

// The causes.
const (
	Open       Cause = iota // none: it can
	NotListed               // the writable folders don't have [Indexes]
	NoFolder                // they do, but the host passes over a folder that doesn't exist
	Overridden              // a stronger file replaces the user's writable folders
	ReadOnly                // Codex's sandbox has no writable folders
	InProfile               // Codex's permission profile doesn't have [Indexes]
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
	return s.listed(append(layers.Items("sandbox.filesystem.allowWrite"), layers.Items("permissions.additionalDirectories")...), enabled.File)
}

func (s Site) codexSandbox(layers Layers) Sandbox {
	if profile := layers.First("default_permissions"); profile.Text() != "" {
		box := Sandbox{InProfile, profile.File, profile.Text()}
		if box.Profile == ":danger-full-access" || slices.ContainsFunc(writableInProfile(box.Profile, layers), s.HoldsIndexes) {
			box.Cause = Open
		}
		return box
	}
	mode, roots := layers.First("sandbox_mode"), layers.First("sandbox_workspace_write.writable_roots")
	box := s.listed(roots.Items(), s.At(User).Settings("codex"))
	rank := func(file string) int { return slices.IndexFunc(layers, func(v Value) bool { return v.File == file }) }
	switch {
	case mode.Text() == "danger-full-access":
		return Sandbox{}
	case mode.Text() == "read-only":
		return Sandbox{Cause: ReadOnly, File: mode.File}
	case box.Cause == NotListed && roots.Any != nil && rank(roots.File) < rank(box.File):
		return Sandbox{Cause: Overridden, File: roots.File}
	}
	return box
}

// listed judges a list of writable folders.
func (s Site) listed(folders []Value, file string) Sandbox {
	switch {
	case !slices.ContainsFunc(folders, func(v Value) bool { return s.HoldsIndexes(v.Text()) }):
		return Sandbox{Cause: NotListed, File: file}
	case !disk.Exists(Indexes()):
		return Sandbox{Cause: NoFolder, File: Indexes()}
	}
	return Sandbox{}
}

// HoldsIndexes reports whether a folder from a host's settings has [Indexes] in it.
func (s Site) HoldsIndexes(folder string) bool {
	if rest, ok := strings.CutPrefix(folder, "~"); ok {
		folder = s.InHome(rest)
	}
	return disk.IsWithin(strings.TrimSuffix(folder, "/**"), Indexes())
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
