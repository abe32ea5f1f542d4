package source

import (
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// IsDotNetOutput reports whether a path is in a folder that .NET builds into, such as
// bin/Debug. By itself bin says nothing, since many projects keep scripts there.
func IsDotNetOutput(path string) bool {
	const outputs, configurations wordlist.List = "bin obj", "debug release x64 x86"
	parent := ""
	for element := range strings.SplitSeq(strings.ToLower(path), "/") {
		if outputs.Has(parent) && configurations.Has(element) {
			return true
		}
		parent = element
	}
	return false
}
