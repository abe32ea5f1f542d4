package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// The limits on a file's size.
const (
	Large = 8 << 20
	Small = 64 << 10 // for the hook's path, where a repository mustn't be able to cost time
)

// BOM is the byte order mark that some editors start UTF-8 with.
const BOM = "\uFEFF"

// Read returns a file's text and permissions. It refuses one over the limit, and what can't
// be settings or rules, such as a device that never ends.
func Read(path string, limit int64) (string, fs.FileMode, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", 0, err
	case !info.Mode().IsRegular():
		return "", 0, errors.New("it is not a regular file; move it away")
	case info.Size() > limit:
		return "", 0, fmt.Errorf("it is over the limit of %d KiB; make it smaller", limit>>10)
	}
	data, err := os.ReadFile(path)
	return string(data), info.Mode().Perm(), err
}

// Peek returns the text, without a BOM, of a file that is only looked at. It is "" if it can't be read.
func Peek(path string) string { return peek(path, Large) }

// PeekSmall is Peek for a file that is of interest only if it is [Small].
func PeekSmall(path string) string { return peek(path, Small) }

func peek(path string, limit int64) string {
	text, _, _ := Read(path, limit)
	return strings.TrimPrefix(text, BOM)
}
