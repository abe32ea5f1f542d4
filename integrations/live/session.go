package live

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A session is what one agent, or one subagent, has been told. Its JSON is stored, so a
// key may be added but never changed.
type session struct {
	Pace nudge.Pace `json:"pace"`
	// Watch is how many more calls may count as following the last note.
	Watch int `json:"watch,omitempty"`
	// Recent are the last few events, which a second install may yet report.
	Recent []sighting `json:"recent,omitempty"`
	// HasPrimer is set while the history has the primer that a hook gave.
	HasPrimer bool `json:"primed,omitempty"`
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
)

// sessionID is a hash, because the host's ids are untrusted and needn't be kept.
func sessionID(event Event) string { return fmt.Sprintf("%016x", hash(event.Session, event.Agent)) }

func hash(texts ...string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(strings.Join(texts, "\x00")))
	return h.Sum64()
}

func (t *turn) isPaced() bool { return t.Store != nil && t.event.Session != "" }

// decode reads a stored session. One that is lost or broken starts afresh.
func (t *turn) decode(data []byte) (s session) {
	if len(data) > 0 && json.Unmarshal(data, &s) != nil {
		s = session{}
	}
	if s.HasPrimer || !t.isPaced() { // without a session, every call would seem to be the first
		s.Pace.Prime()
	}
	return s
}

// peek returns the event's session without taking its lock.
func (t *turn) peek() session {
	if !t.isPaced() {
		return t.decode(nil)
	}
	return t.decode(t.Store.Peek(sessionID(t.event)))
}

// update changes the event's session. An event that isn't paced gets a new one each time.
func (t *turn) update(change func(*session)) error {
	if !t.isPaced() {
		change(new(t.decode(nil)))
		return nil
	}
	return t.Store.Update(sessionID(t.event), func(data []byte) []byte {
		s := t.decode(data)
		change(&s)
		data, _ = json.Marshal(s) // it holds only numbers and times
		return data
	})
}

// watch counts a call that comes after a note, and returns 1 if it follows the note.
func (s *session) watch(report nudge.Report) (followed int) {
	if report.RunsCymbal && s.Watch > 0 {
		s.Watch = 0
		return 1
	}
	s.Watch = max(s.Watch-1, 0)
	return 0
}

// forget drops what the model no longer knows once its history is compacted. It keeps the
// sighting of that event.
func (s *session) forget() { *s = session{Recent: s.Recent[max(len(s.Recent)-1, 0):]} }

// isTwin reports whether another install has just reported the same event. If not, it
// records this one, so that the other's report will be the twin.
func (t *turn) isTwin(s *session) bool {
	event := t.event
	if t.Now == nil {
		return false
	}
	// The names of the host and its tools are left out, because a host that runs another's
	// hooks may pass for that one. The session already keeps real hosts apart.
	what := []string{fmt.Sprint(event.Moment)}
	for _, call := range event.Calls {
		what = append(append(what, call.Line), call.Argv...)
		if call.Search != nil {
			what = append(what, call.Search.Patterns...)
		}
		if call.Read != nil {
			what = append(what, call.Read.Path, fmt.Sprint(call.Read.First))
		}
	}
	now := sighting{hash(what...), hash(event.Install), t.Now()}
	twin := slices.ContainsFunc(s.Recent, func(seen sighting) bool {
		return seen.Event == now.Event && seen.Install != now.Install && now.At.Sub(seen.At).Abs() < twinWindow
	})
	if !twin {
		s.Recent = append(s.Recent[max(0, len(s.Recent)+1-maxSightings):], now)
	}
	return twin
}
