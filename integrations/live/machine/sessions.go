package machine

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

const (
	// A session's lock is held to read and write its file, and for one look-up in the index.
	sessionWait = 250 * time.Millisecond

	sessionLifetime = 7 * 24 * time.Hour
	maxSessions     = 256
)

// A folder is the store in the user's state folder, with a file for each session.
type folder struct{}

func sessionFile(id string) state.File[json.RawMessage] {
	return state.File[json.RawMessage](state.SessionsFolder + "/" + id + ".json")
}

func (folder) Peek(id string) []byte {
	data, _ := sessionFile(id).Read() // one that can't be read starts afresh
	return data
}

func (folder) Update(id string, change func([]byte) []byte) error {
	file := sessionFile(id)
	if path, err := file.Path(); err == nil {
		if _, err := os.Stat(path); err != nil {
			prune(filepath.Dir(path), time.Now())
		}
	}
	return file.Update(sessionWait, func(data *json.RawMessage) { *data = change(*data) })
}

// prune makes room for a new session. It deletes those that are old, and the oldest if
// there are too many.
func prune(dir string, now time.Time) {
	entries, _ := os.ReadDir(dir)
	// A session's file, its lock and its temporary file have the same id in their names.
	id := func(name string) string {
		id, _, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
		return id
	}
	used := map[string]time.Time{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			continue
		}
		// A time in the future means that the clock has been set back. Such a session must
		// not outrank those that have been used since, so it counts as half-way through its
		// life. A tiny share of its lead is added, to keep such sessions in their order.
		at := info.ModTime()
		if ahead := at.Sub(now); ahead > time.Minute {
			at = now.Add(-sessionLifetime/2 + ahead/1e6)
		}
		if at.After(used[id(entry.Name())]) {
			used[id(entry.Name())] = at
		}
	}
	times := slices.SortedFunc(maps.Values(used), time.Time.Compare)
	cutoff := now.Add(-sessionLifetime)
	if extra := len(times) - maxSessions; extra >= 0 && times[extra].After(cutoff) {
		cutoff = times[extra]
	}
	for _, entry := range entries {
		if at, ok := used[id(entry.Name())]; ok && !at.After(cutoff) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// A readOnly is the store in the state folder, but saves nothing. It fails where that would.
type readOnly struct{ folder }

func (readOnly) Update(id string, change func([]byte) []byte) error {
	stored, err := sessionFile(id).Read()
	if errors.Is(err, state.ErrNewer) {
		return err
	}
	change(stored)
	return state.CheckWritable()
}
