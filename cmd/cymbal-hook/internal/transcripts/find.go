package transcripts

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A File is a transcript that hasn't been read yet.
type File struct {
	Path     string
	Host     string // empty if only the contents can tell
	Size     int64
	Modified time.Time
}

// Hosts returns the names of the hosts whose transcripts can be read.
func Hosts() (names []string) {
	for _, h := range hosts() {
		names = append(names, h.name)
	}
	slices.Sort(names)
	return names
}

// Find returns the transcripts that a host keeps for this user. With an error, it
// still returns those that it could list.
func Find(name string) (files []File, err error) {
	for _, h := range hosts() {
		if h.name != name {
			continue
		}
		folder, err := h.locate()
		if err != nil {
			return nil, err
		}
		var errs []error
		for _, store := range h.stores {
			found, err := walk(filepath.Join(folder, store), h.name, h.isTranscript)
			files, errs = append(files, found...), append(errs, err)
		}
		return files, errors.Join(errs...)
	}
	return nil, errors.New("there is no reader for " + name)
}

func (h host) locate() (string, error) {
	if value := os.Getenv(h.variable); value != "" {
		return filepath.Join(value, h.moved), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errors.New("there is no home folder to look in; set HOME, or name the files")
	}
	return filepath.Join(home, h.folder), nil
}

// At returns the file at path, or the files in that folder that are named as some
// host names its transcripts.
func At(path string) ([]File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []File{{Path: path, Size: info.Size(), Modified: info.ModTime()}}, nil
	}
	return walk(path, "", func(inner string) bool {
		whole := filepath.ToSlash(filepath.Join(path, inner))
		return slices.ContainsFunc(hosts(), func(h host) bool { return h.isTranscript(whole) })
	})
}

// walk lists the regular files below root that are wanted. It follows root and files
// if they are links, but not folders within, which could form a loop.
func walk(root, host string, isWanted func(string) bool) (files []File, err error) {
	var errs []error
	note := func(err error) {
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // hosts delete old sessions
			errs = append(errs, err)
		}
	}
	root += string(filepath.Separator)
	note(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		inner, _ := filepath.Rel(root, path)
		if note(err); err == nil && !entry.IsDir() && isWanted(filepath.ToSlash(inner)) {
			info, err := os.Stat(path)
			if note(err); err == nil && info.Mode().IsRegular() {
				files = append(files, File{path, host, info.Size(), info.ModTime()})
			}
		}
		return nil
	}))
	return files, errors.Join(errs...)
}

func isJSONLines(path string) bool { return strings.HasSuffix(path, ".jsonl") }
