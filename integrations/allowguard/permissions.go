package allowguard

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// permissions are Claude Code's rules, from all its settings files.
type permissions struct {
	site         hostconfig.Site
	ours, others []string // the rules that allow
	unreadable   []glob   // from the Read rules that deny or ask
}

// A glob is a pattern in lower case, for the paths below a folder.
type glob struct{ folder, pattern string }

func readPermissions(dir string) (p permissions) {
	started := cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), dir)
	p.site, _ = hostconfig.Find(started)
	// Claude Code reads the settings where it was started, and some at the root of this checkout or the main one.
	var layers hostconfig.Layers
	for _, root := range slices.Compact([]string{started, p.site.Root, filepath.Dir(repo.CommonDir(p.site.Root))}) {
		layers = append(layers, hostconfig.Site{Home: p.site.Home, Root: root}.Layers("claude-code")...)
	}
	receipt, _ := state.ReceiptFile.Read() // Without it, a whole grant is still recognised.
	for _, layer := range layers {
		ours := hostconfig.OurRules(layer, receipt.Files[disk.Resolve(layer.File)])
		p.ours = append(p.ours, ours...)
		p.others = append(p.others, slices.DeleteFunc(layer.Get("permissions", "allow").Texts(), func(rule string) bool { return slices.Contains(ours, rule) })...)
	}
	for _, rule := range append(layers.Items("permissions.deny"), layers.Items("permissions.ask")...) {
		if tool, pattern, _ := strings.Cut(strings.TrimSuffix(rule.Text(), ")"), "("); tool == "Read" {
			// The user means to cover these spellings, whichever of them Claude Code reads.
			for _, pattern := range paths.ExpandBraces([]string{pattern}) {
				g := p.glob(started, cmp.Or(pattern, "//**"))
				p.unreadable = append(p.unreadable, g, glob{disk.Resolve(g.folder), g.pattern})
			}
		}
	}
	p.unreadable = slices.Compact(p.unreadable)
	return p
}

// glob reads a Read rule's pattern. Where a relative one starts depends on its file and on
// Claude Code's version, so it counts from any folder of the project.
func (p permissions) glob(started, pattern string) glob {
	folder, anchor := p.site.Root, "**/"
	switch {
	case strings.HasPrefix(pattern, "//"):
		folder, anchor = "/", "/"
	case strings.HasPrefix(pattern, "~/"):
		folder, anchor, pattern = p.site.Home, "/", pattern[1:]
	case strings.HasPrefix(pattern, "../"):
		folder, anchor, pattern = "/", "/", forMatching(filepath.Join(started, pattern))
	}
	return glob{folder, anchor + strings.ToLower(strings.TrimLeft(strings.TrimPrefix(pattern, "./"), "/"))}
}

// forMatching spells a path as Claude Code does to match it: C:\Src is /c/src.
func forMatching(path string) string {
	if paths.HasDrive(path) {
		path = "/" + path[:1] + path[2:]
	}
	return strings.ToLower(filepath.ToSlash(path))
}

func (p permissions) onlyOursAllow(tool, line string) bool {
	covers := func(rule string) bool { return hostconfig.RuleCovers(rule, tool, line) }
	return slices.ContainsFunc(p.ours, covers) && !slices.ContainsFunc(p.others, covers)
}

// denies reports whether a Read rule covers a file.
func (p permissions) denies(path string) bool {
	return slices.ContainsFunc(p.unreadable, func(g glob) bool {
		rel, isBelow := paths.Below(forMatching(g.folder), forMatching(path))
		return isBelow && paths.Match(g.pattern, rel)
	})
}

// walkTime is well within the hook's time-out, after which Claude Code would run the command.
var walkTime = 2 * time.Second

// checkIndex returns why to ask about a query that may print any file that cymbal indexes
// from dir, or "". It walks the repository as cymbal is about to.
func (p permissions) checkIndex(dir string) (reason string) {
	root, inRepo := repo.Root(dir)
	for inRepo && !repo.HasGit(root) && root != filepath.Dir(root) { // cymbal knows only git.
		root, inRepo = repo.Root(filepath.Dir(root))
	}
	if !inRepo || len(p.unreadable) == 0 {
		return ""
	}
	resolved, deadline := disk.Resolve(root), time.Now().Add(walkTime)
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch {
		case err != nil: // cymbal can't read it either
		case entry.IsDir() && name != "." && source.IsUnindexed(entry.Name()):
			return fs.SkipDir
		case time.Now().After(deadline):
			reason = "the repository is too large to check against the Read rules"
		case entry.Type().IsRegular() && (p.denies(path) || p.denies(filepath.Join(resolved, name))) && isIndexed(path):
			reason = "cymbal may print " + name + ", which a Read rule covers"
		}
		if reason != "" {
			return fs.SkipAll
		}
		return nil
	})
	return reason
}

// isIndexed reports whether some release of cymbal has a file's definitions: source, YAML, or a script.
func isIndexed(path string) bool {
	ext := filepath.Ext(path)
	return source.KindOf(strings.ToLower("a"+ext)) == source.Indexed || ext == ".yaml" || ext == ".yml" || ext == "" && strings.HasPrefix(disk.PeekSmall(path), "#!")
}
