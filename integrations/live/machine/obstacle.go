package machine

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/source"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// obstacle returns why cymbal can't serve the repository at root, if it can't.
func obstacle(root string) nudge.Reason {
	switch hasOwnIndex := os.Getenv("CYMBAL_DB") != ""; {
	case root == "" && !hasOwnIndex:
		return nudge.NoRepository
	case state.FindCymbal() == "":
		return nudge.NoCymbal
	case hasOwnIndex: // which may be of any folder
	case repo.IsHome(root):
		return nudge.HomeRepository
	case !repo.HasGit(root):
		return nudge.NoGit
	case source.IsUnindexed(filepath.Base(root)) || hasNoLanguage(root): // cymbal stays out even of the root
		return nudge.NoLanguage
	}
	return ""
}

// maxEntries bounds the search for source. Nearly every project has some among its first few.
const maxEntries = 2000

// hasNoLanguage reports whether a project has files, and cymbal reads none of them. A README
// or a licence alone makes a new project, whose language is yet to come. Beside source in
// another language, a shell script doesn't count.
func hasNoLanguage(root string) bool {
	var hasScripts, hasOtherCode, hasOtherFiles bool
	seen := 0
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		entries := readSome(queue[0], maxEntries-seen)
		for _, entry := range entries {
			name := entry.Name()
			stem, _, _ := strings.Cut(name, ".")
			switch {
			case source.IsUnindexed(name):
			case entry.IsDir():
				queue = append(queue, filepath.Join(queue[0], name))
			case source.HasType(name, "shell"):
				hasScripts = true
			case source.KindOf(name) == source.Indexed:
				return false
			case source.IsCode(name):
				hasOtherCode = true
			case !source.IsBare(stem):
				hasOtherFiles = true
			}
		}
		seen += len(entries)
		if seen >= maxEntries { // in a large project, only other source shows that the rest has none
			return hasOtherCode
		}
	}
	return hasOtherCode || hasOtherFiles && !hasScripts
}

func readSome(dir string, limit int) []os.DirEntry {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	entries, _ := folder.ReadDir(limit)
	return entries
}
