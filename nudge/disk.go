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
	// Repository returns the root of the git repository that has path, or "". The path
	// need not exist.
	Repository(path string) string
	// Source returns the size of a source file that cymbal could outline. For any other
	// file it returns zeros.
	Source(path string) (lines, bytes int)
}

// locate returns the project that a path belongs to. That is its repository if the disk
// knows one, and otherwise the working directory. The call runs in dir.
func (a *analysis) locate(abs, dir string) (project, Reason) {
	p := a.project
	if a.disk == nil || p.agent == unknownRoot {
		return p, ""
	}
	if max(strings.Count(abs, "/"), strings.Count(dir, "/"), strings.Count(p.agent, "/")) > maxDepth {
		return p, TooLarge
	}
	if p.repository = a.repository(abs); p.repository == "" {
		return p, ""
	}
	p.root = path.Clean(p.normal(p.repository))
	// A cd may or may not last, so the agent's next call starts in either folder.
	p.elsewhere = a.repository(p.agent) != p.repository || a.repository(dir) != p.repository
	if p.isDependency() {
		return p, Outside
	}
	return p, ""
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
		if shared = path.Dir(shared); shared == "." {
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
