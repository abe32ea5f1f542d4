package config

import (
	"os"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// A folder is a path without links.
type folder string

// gitFolder returns the folder that identifies the repository at root. Its name is
// made valid UTF-8, since that is all that the state file's JSON can hold.
func gitFolder(root string) folder {
	return folder(strings.ToValidUTF8(repo.CommonDir(root), "?"))
}

// is reports whether path is this folder. On macOS and Windows, a host may spell it
// in another case than the user's shell did.
func (f folder) is(path string) bool {
	if path == string(f) || !strings.EqualFold(path, string(f)) {
		return path == string(f)
	}
	a, errA := os.Stat(path)
	b, errB := os.Stat(string(f))
	return errA == nil && errB == nil && os.SameFile(a, b)
}
