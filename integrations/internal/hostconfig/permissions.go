package hostconfig

import (
	"path"
	"strings"
)

// CommandMatches reports whether one of Claude Code's patterns, such as "cymbal show *",
// covers a command line.
func CommandMatches(pattern, line string) bool {
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		pattern = prefix + " *"
	}
	// Only * is special, and it spans slashes.
	plain := strings.NewReplacer("/", "\x00", `\`, "\x01", "[", "\x02", "?", "\x03").Replace
	matches, _ := path.Match(plain(pattern), plain(line))
	return matches || pattern == line+" *"
}
