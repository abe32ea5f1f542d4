package nudge

import (
	"path"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
)

// A Disk answers what a call alone can't show. Its paths are absolute. The one for this
// machine's files is in package integrations/live.
type Disk interface {
	// Repository returns the root of the repository that has path, or "". The path need
	// not exist.
	Repository(path string) string
	// Text returns what a file holds, or at least its first megabytes. It returns nil for
	// anything but a regular file.
	Text(path string) []byte
	// List returns the names in a folder, or at least its first thousands.
	List(folder string) []string
}

// locate returns the project that a path belongs to. That is its repository if the disk
// knows one, and otherwise the working directory. The call runs in dir.
func (a *analysis) locate(abs, dir string) (project, Reason) {
	p := a.project
	switch {
	case a.disk == nil || p.dir == "":
		return p, ""
	case p.agent == unknownRoot:
		return p, RelativeDir
	}
	if max(strings.Count(abs, "/"), strings.Count(dir, "/"), strings.Count(p.agent, "/")) > maxDepth {
		return p, TooLarge
	}
	if a.repository(abs) == "" {
		return p, ""
	}
	p = p.at(a.repository(abs))
	// A cd may or may not last, so the agent's next call starts in either folder.
	own := a.repository(p.agent)
	p.elsewhere = own != p.repository || a.repository(dir) != p.repository
	if p.isDependency() {
		return p, Outside
	}
	if outer := p.at(own); own != "" && own != p.repository && a.repository(dir) == own && outer.checkCode(p.root+"/*") == "" {
		p.outer = own
	}
	return p, ""
}

// at returns the project as a repository that the agent stands in.
func (p project) at(repository string) project {
	p.repository, p.root, p.outer, p.elsewhere = repository, path.Clean(p.normal(repository)), "", false
	return p
}

// repository asks the disk once for each path.
func (a *analysis) repository(abs string) string {
	root, ok := a.repositories[abs]
	if !ok {
		if a.repositories == nil {
			a.repositories = map[string]string{}
		}
		root = a.disk.Repository(a.project.native(abs))
		a.repositories[abs] = root
	}
	return root
}

// isDependency reports whether the repository is someone else's code that a tool has
// cloned, as under vendor or ~/.cargo. Below the agent a dot-folder is no sign of that,
// since worktrees are kept in one.
func (p project) isDependency() bool {
	shared := p.agent
	way, isBelow := paths.Below(shared, p.root)
	for found := isBelow; !found; way, found = paths.Below(shared, p.root) {
		shared = path.Dir(shared)
		if shared == "." {
			return true
		}
	}
	for element := range strings.SplitSeq(way, "/") {
		if source.IsSkippedFolder(element) || !isBelow && strings.HasPrefix(element, ".") && !strings.Contains(way, "worktrees/") {
			return true
		}
	}
	return false
}
