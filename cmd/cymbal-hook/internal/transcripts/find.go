package transcripts

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/paths"
)

// A host says where an agent keeps its transcripts, and how to read one.
type host struct {
	name string
	// The host's folder is in the home folder, unless variable is set. Then it is
	// moved, within the variable's value.
	folder, variable, moved string
	// stores are the folders in it that hold transcripts at any depth, or the files themselves.
	stores string
	names  string // globs for the end of a transcript's path
	signs  string // keys of which a transcript's first record has at least one
	// omitsPrimer is set if the primer comes by a way that isn't recorded.
	omitsPrimer bool
	read        func(*source) error
}

// Where a file has the signs of two hosts, the first counts.
var hosts = []host{
	{
		name: "codex", folder: ".codex", variable: "CODEX_HOME", stores: "sessions archived_sessions",
		names: "*.jsonl *.jsonl.zst", signs: "payload", read: readCodex, // a compressed one is named as not read
	}, {
		name: "gemini", folder: ".gemini", variable: "GEMINI_CLI_HOME", moved: ".gemini", stores: "tmp",
		names: "chats/*.json chats/*.jsonl chats/*/*.json chats/*/*.jsonl", signs: "projectHash toolCalls $set", read: readGemini,
	}, {
		name: "cline", folder: ".cline", variable: "CLINE_DIR", stores: "data/sessions",
		names: "*.messages.json", signs: "messages", omitsPrimer: true, read: readCline,
	}, {
		name: "claude-code", folder: ".claude", variable: "CLAUDE_CONFIG_DIR", stores: "projects",
		names: "*.jsonl", signs: "uuid parentUuid leafUuid messageId sessionId message", read: readClaude,
	}, {
		name: "copilot", folder: ".copilot", variable: "COPILOT_HOME", stores: "session-state",
		names: "events.jsonl", signs: "data", read: readCopilot,
	}, {
		name: "opencode", folder: ".local/share/opencode", variable: "XDG_DATA_HOME", moved: "opencode", stores: "opencode.db",
		names: "opencode.db", omitsPrimer: true, read: readOpenCode,
	},
}

func (h host) isTranscript(path string) bool {
	return slices.ContainsFunc(strings.Fields(h.names), func(glob string) bool { return paths.Match("**/"+glob, filepath.ToSlash(path)) })
}

// Hosts returns the names of the hosts whose transcripts can be read.
func Hosts() (names []string) {
	for _, h := range hosts {
		names = append(names, h.name)
	}
	slices.Sort(names)
	return names
}

// A File is a transcript that hasn't been read yet.
type File struct {
	Path     string
	Host     string // empty if only the contents can tell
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
		return
	}
	for _, h := range hosts {
		folder := filepath.Join(home, h.folder)
		if value := os.Getenv(h.variable); value != "" {
			folder = filepath.Join(value, h.moved)
		}
		for store := range strings.FieldsSeq(h.stores) {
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
		var all host
		for _, h := range hosts {
			all.names += h.names + " "
		}
		l.walk(path, all, map[string]bool{})
	} else if err == nil {
		l.add(path, "", info)
	}
	return err
}

func (l *Listing) add(path, host string, info fs.FileInfo) {
	f := File{Path: path, Host: host, Modified: info.ModTime()}
	// A database's newest rows are in its log.
	if log, err := os.Stat(disk.Resolve(path) + "-wal"); err == nil && log.ModTime().After(f.Modified) {
		f.Modified = log.ModTime()
	}
	l.Files = append(l.Files, f)
}

// walk adds a host's transcripts at or below path. It follows links, but enters no folder twice.
func (l *Listing) walk(path string, h host, visited map[string]bool) {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && h.isTranscript(path) {
		l.add(path, h.name, info)
	} else if err == nil && info.IsDir() && !visited[disk.Resolve(path)] {
		visited[disk.Resolve(path)] = true
		var entries []fs.DirEntry
		entries, err = os.ReadDir(path)
		for _, entry := range entries {
			l.walk(filepath.Join(path, entry.Name()), h, visited)
		}
	}
	// Hosts delete old sessions, so what is missing is no fault, unless a link leads to it.
	if _, gone := os.Lstat(path); err != nil && !errors.Is(gone, fs.ErrNotExist) {
		l.Errors = append(l.Errors, err.Error())
	}
}
