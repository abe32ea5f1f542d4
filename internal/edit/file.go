package edit

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

// BOM is the byte order mark that some editors start UTF-8 with. The parsers here
// take text without it.
const BOM = "\uFEFF"

// MaxFileSize is the most that ReadFile reads.
const MaxFileSize = 8 << 20

// ReadFile returns a file's text and permissions. It refuses what can't be settings
// or rules, such as a device that never ends. With the error for UTF-16 it returns the text too.
func ReadFile(path string) (string, fs.FileMode, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", 0, err
	case !info.Mode().IsRegular():
		return "", 0, errors.New("it is not a regular file; move it away")
	case info.Size() > MaxFileSize:
		return "", 0, errors.New("it is over the limit of 8 MiB; make it smaller")
	}
	data, err := os.ReadFile(path)
	text := string(data)
	if strings.Contains(text, "\x00") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		err = errors.New("it is UTF-16 or binary; save it as UTF-8")
	}
	return text, info.Mode().Perm(), err
}

// Peek returns the text of a file that is only looked at, or "" if it can't be read.
func Peek(path string) string {
	text, _, _ := ReadFile(path)
	return strings.TrimPrefix(text, BOM)
}

// PeekSmall is Peek for a file that is of interest only if it is at most 64 KiB. It is
// for the hook's path, where a repository mustn't be able to cost time.
func PeekSmall(path string) string {
	if info, err := os.Stat(path); err != nil || info.Size() > 64<<10 {
		return ""
	}
	return Peek(path)
}
