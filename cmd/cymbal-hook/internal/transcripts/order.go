package transcripts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// InOrder returns the files that bear on what happened since a time, with originals before
// their copies. Most copies keep their times, so the file that was finished first will do. But
// Codex dates a fork's copies anew, so its files go by when they began.
func InOrder(files []File, since time.Time) []File {
	rank, parents := map[string]time.Time{}, map[string]bool{}
	for _, f := range files {
		rank[f.Path] = f.Modified
		if f.Modified.Before(since) || f.Host != "" && f.Host != "codex" {
			continue
		}
		record := gjson.Parse(readStart(f.Path, startSize))
		if p := record.Get("payload"); p.Exists() {
			rank[f.Path] = cmp.Or(record.Get("timestamp").Time(), f.Modified)
			parents[strings.Clone(p.Get("forked_from_id").Str)] = true
		}
	}
	// An older file matters only if it shows that a fork's calls are as old. Its name ends with its id.
	files = slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		name := strings.TrimSuffix(filepath.Base(f.Path), ".jsonl")
		for name != "" && !parents[name] {
			_, name, _ = strings.Cut(name, "-")
		}
		return f.Modified.Before(since) && name == ""
	})
	slices.SortFunc(files, func(a, b File) int {
		return cmp.Or(rank[a.Path].Compare(rank[b.Path]), a.Modified.Compare(b.Modified), cmp.Compare(a.Path, b.Path))
	})
	return files
}
