package paths

import (
	"path"
	"slices"
	"strings"
)

// Match reports whether a glob matches a relative path, or a folder above it. As in
// .gitignore, a glob without a slash matches at any depth, and ** spans folders.
func Match(glob, rel string) bool {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	// reached[i] says that the glob so far can match the first i elements.
	elements := strings.Split(rel, "/")
	reached, next := make([]bool, len(elements)+1), make([]bool, len(elements)+1)
	reached[0] = true
	for part := range strings.SplitSeq(strings.TrimPrefix(path.Clean(glob), "/"), "/") {
		for i := range next {
			if part == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else {
				next[i] = i > 0 && reached[i-1] && MatchName(part, elements[i-1])
			}
		}
		reached, next = next, reached
	}
	return rel != "" && slices.Contains(reached, true)
}

// MatchName is [path.Match] with the shell's [!a-z]. A malformed glob matches nothing.
func MatchName(glob, name string) bool {
	ok, _ := path.Match(strings.ReplaceAll(glob, "[!", "[^"), name)
	return ok
}
