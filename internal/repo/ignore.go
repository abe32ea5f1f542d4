package repo

import (
	"path/filepath"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// Ignorer returns a test of whether the ignore files of the checkout at root cover a file,
// which is given from there with forward slashes. The user's global ignore file isn't read.
func Ignorer(root string) func(file string) bool {
	rules := map[string]string{ // by folder
		"": disk.PeekSmall(filepath.Join(CommonDir(root), "info", "exclude")) + "\n" + disk.PeekSmall(filepath.Join(root, ".gitignore")),
	}
	return func(file string) (ignored bool) {
		// The last rule that matches decides, and a deeper folder's rules come later.
		for rest, more := file, true; more; _, rest, more = strings.Cut(rest, "/") {
			folder := strings.TrimSuffix(file, rest)
			if _, known := rules[folder]; !known {
				rules[folder] = disk.PeekSmall(filepath.Join(root, folder, ".gitignore"))
			}
			for line := range strings.Lines(rules[folder]) {
				glob, negated := strings.CutPrefix(strings.TrimSpace(line), "!")
				if glob != "" && glob[0] != '#' && ignored == negated && paths.Match(glob, rest) {
					ignored = !negated
				}
			}
		}
		return ignored
	}
}
