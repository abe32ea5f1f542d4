package hook

import (
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A session is what one agent, or one subagent, has been told.
type session struct {
	Pace nudge.Pace `json:"pace"`
	// Watch is how many more calls may count as following the last nudge.
	Watch int `json:"watch,omitempty"`
	// Recent are the last few events, which a second install may yet report.
	Recent []sighting `json:"recent,omitempty"`
}

// A sighting is one event as one install reported it, both hashed.
type sighting struct {
	Event   uint64    `json:"event"`
	Install uint64    `json:"install"`
	At      time.Time `json:"at"`
}

const (
	watchCalls = 5

	// One install may fire before the tool and the other after it, or after an approval.
	twinWindow   = time.Minute
	maxSightings = 8

	sessionLifetime = 7 * 24 * time.Hour
	maxSessions     = 256
)

// sessionFile names the file by a hash, because the id is untrusted.
func (r Request) sessionFile() state.File[session] {
	return state.File[session](fmt.Sprintf("sessions/%016x.json", hash(r.Session, r.Agent)))
}

func hash(texts ...string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(strings.Join(texts, "\x00")))
	return h.Sum64()
}

// isTwin records a request, and reports whether another install has just reported the
// same event. Installs differ in their format, or in the path that they run.
func (s *session) isTwin(r Request) bool {
	what := []string{string(r.caller()), r.Source}
	for _, call := range r.Calls {
		what = append(append(what, call.Line), call.Argv...)
		if call.Search != nil { // hosts rename the tool for Claude's hooks
			what = append(what, call.Search.Patterns...)
		}
	}
	now := sighting{hash(what...), hash(string(r.Format), os.Args[0]), time.Now()}
	twin := slices.ContainsFunc(s.Recent, func(seen sighting) bool {
		return seen.Event == now.Event && seen.Install != now.Install && state.Within(seen.At, twinWindow)
	})
	if !twin {
		s.Recent = append(s.Recent[max(0, len(s.Recent)+1-maxSightings):], now)
	}
	return twin
}

// updateSession is [state.File.Update] that makes room whenever a session is new.
func (r Request) updateSession(wait time.Duration, change func(*session)) error {
	file := r.sessionFile()
	if path, err := file.Path(); err == nil {
		if _, err := os.Stat(path); err != nil {
			prune(filepath.Dir(path))
		}
	}
	return file.Update(wait, change)
}

// prune deletes the sessions that are old, and the oldest if there are too many.
func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	used := map[string]time.Time{} // a session's lock is as fresh as its data
	id := func(name string) string {
		id, _, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
		return id
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().After(used[id(entry.Name())]) {
			used[id(entry.Name())] = info.ModTime()
		}
	}
	times := slices.SortedFunc(maps.Values(used), time.Time.Compare)
	cutoff := time.Now().Add(-sessionLifetime)
	if extra := len(times) - maxSessions; extra >= 0 && times[extra].After(cutoff) {
		cutoff = times[extra]
	}
	for _, entry := range entries {
		if !used[id(entry.Name())].After(cutoff) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
