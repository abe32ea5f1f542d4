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

// A host says where an agent keeps its transcripts, and how to read one.
type host struct {
	name string
	// The host's folder is in the home folder, unless variable is set. Then it is
	// moved, within the variable's value.
	folder, variable, moved string
	// stores are the folders in it that hold transcripts at any depth, or the files themselves.
	stores []string
	// isTranscript tells them from other files, by a path with slashes.
	isTranscript func(path string) bool
	// signs are keys of which a transcript's first record has at least one.
	signs       string
	omitsPrimer bool
	read        func(*source) error
}

// hosts returns the table. Where a file has the signs of two hosts, the first counts.
func hosts() []host { return []host{codex(), gemini(), cline(), claude(), copilot(), openCode()} }

// Hosts returns the names of the hosts whose transcripts can be read.
func Hosts() (names []string) {
	for _, h := range hosts() {
		names = append(names, h.name)
	}
	slices.Sort(names)
	return names
}

// A File is a transcript that hasn't been read yet.
type File struct {
	Path     string
	Host     string // empty if only the contents can tell
	Size     int64
	Modified time.Time
}

// A Listing collects transcripts, and an error for each part of a folder that is left out.
type Listing struct {
	Files  []File
	Errors []string
}

// AddHosts adds the transcripts that the named hosts keep for this user.
func (l *Listing) AddHosts(names []string) {
	home, err := os.UserHomeDir()
	if err != nil {
		l.Errors = append(l.Errors, "there is no home folder to look in; set HOME, or name the files")
	}
	for _, h := range hosts() {
		folder := filepath.Join(home, h.folder)
		if value := os.Getenv(h.variable); value != "" {
			folder = filepath.Join(value, h.moved)
		} else if err != nil {
			continue
		}
		for _, store := range h.stores {
			if slices.Contains(names, h.name) {
				l.walk(filepath.Join(folder, store), h, map[string]bool{})
			}
		}
	}
}

// AddPath adds a file, or the files in a folder that are named as some host names its transcripts.
func (l *Listing) AddPath(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		all := hosts()
		l.walk(path, host{isTranscript: func(path string) bool {
			return slices.ContainsFunc(all, func(h host) bool { return h.isTranscript(path) })
		}}, map[string]bool{})
	} else if err == nil {
		l.add(path, "", info)
	}
	return err
}

func (l *Listing) add(path, host string, info fs.FileInfo) {
	f := File{path, host, info.Size(), info.ModTime()}
	// A database's newest rows are in its log.
	if log, err := os.Stat(resolve(path) + "-wal"); err == nil && log.ModTime().After(f.Modified) {
		f.Modified = log.ModTime()
	}
	l.Files = append(l.Files, f)
}

// walk adds a host's transcripts at or below path. It follows links, but enters no folder twice.
func (l *Listing) walk(path string, h host, visited map[string]bool) {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && h.isTranscript(filepath.ToSlash(path)) {
		l.add(path, h.name, info)
	} else if err == nil && info.IsDir() && !visited[resolve(path)] {
		visited[resolve(path)] = true
		var entries []fs.DirEntry
		entries, err = os.ReadDir(path)
		for _, entry := range entries {
			l.walk(filepath.Join(path, entry.Name()), h, visited)
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // hosts delete old sessions
		l.Errors = append(l.Errors, err.Error())
	}
}

func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func isJSONLines(path string) bool { return strings.HasSuffix(path, ".jsonl") }
