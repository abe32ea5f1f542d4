package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

func at(moment formats.Moment) Event {
	return Event{Payload: formats.Payload{Moment: moment, Session: "s", Dir: "/p"}}
}

func running(line string) Event {
	event := at(formats.ToolCall)
	event.Calls = []nudge.Call{{Dir: event.Dir, Line: line}}
	return event
}

// step is an event, and its reason for silence or "" if it gets a text.
type step struct {
	event Event
	want  nudge.Reason
}

func play(t *testing.T, e *Engine, steps ...step) {
	t.Helper()
	for i, s := range steps {
		if d := e.Decide(t.Context(), s.event); d.Reason != s.want || (d.Text == "") != (s.want != "") || s.want != "" && d.Suggestion.Verb != "" {
			t.Errorf("step %d: got %q, the text %q and %q, want %q", i, d.Reason, d.Text, d.Suggestion, s.want)
		}
	}
}

func TestThePrimerIsThereOnce(t *testing.T) {
	search := running("rg FindUser")
	play(t, &Engine{Store: &Memory{}},
		step{at(formats.Resume), ""}, // of a session that began before the hook was installed
		step{search, ""},
		step{at(formats.Resume), nudge.HasPrimer},
		step{search, nudge.Repeated},
		step{at(formats.Restart), ""},
		step{search, ""},
		step{at(formats.Compaction), nudge.Unheard},
		step{search, ""},
		step{at(formats.Resume), ""},
	)
}

func TestSettings(t *testing.T) {
	for _, tt := range []struct {
		settings    Settings
		start, call nudge.Reason
	}{
		{Settings{Off: true}, nudge.Mode, nudge.Mode},
		{Settings{PrimerOnly: true}, "", nudge.Mode},
		{Settings{Obstacle: nudge.NoCymbal}, "", nudge.NoCymbal},
		{Settings{Obstacle: nudge.NoRepository}, nudge.NoRepository, nudge.NoRepository},
		{Settings{Ignore: nudge.Ignore{Names: []string{"Find*"}}}, "", nudge.Ignored},
	} {
		store, counted := &Memory{}, false
		e := &Engine{Store: store, Settings: func(string) Settings { return tt.settings }, Count: func(Event, Counts) { counted = true }}
		play(t, e, step{at(formats.Start), tt.start}, step{running("rg FindUser"), tt.call})
		if recorded := counted || len(store.sessions) > 0; recorded == tt.settings.Off {
			t.Errorf("%+v: recorded is %v", tt.settings, recorded)
		}
	}
}

func TestNothingIsWrittenWhileTheHooksAreOff(t *testing.T) {
	store, isOff, counted := &Memory{}, false, false
	e := &Engine{Store: store, Settings: func(string) Settings { return Settings{Off: isOff} }, Count: func(Event, Counts) { counted = isOff }}
	e.Decide(t.Context(), running("rg FindUser"))
	isOff = true
	before := string(store.Peek(sessionID(running(""))))
	for _, line := range []string{"ls", "head a.go", "rg TODO", "rg SaveUser", "cymbal show FindUser"} {
		e.Decide(t.Context(), running(line))
		if after := string(store.Peek(sessionID(running("")))); after != before || counted {
			t.Fatalf("after %s the session is %s, and counted is %v", line, after, counted)
		}
	}
}

// A fakeHost has the primer in a rules file, or a sandbox.
type fakeHost struct{ rules, sandbox bool }

func (fakeHost) IsToldElsewhere(Event) bool      { return false }
func (h fakeHost) HasPrimer(Event) bool          { return h.rules }
func (h fakeHost) SandboxStopsCymbal(Event) bool { return h.sandbox }

func TestWhoIsToldEarly(t *testing.T) {
	look := running("rg 'not found'")
	subagent, anonymous := look, look
	subagent.Agent, anonymous.Session = "sub", ""
	play(t, &Engine{Store: &Memory{}},
		step{at(formats.Start), ""}, step{look, nudge.NotSymbol},
		step{subagent, ""}, step{subagent, nudge.NotSymbol},
		step{anonymous, nudge.NotSymbol},
		step{at(formats.Compaction), nudge.Unheard}, step{look, ""},
	)
	play(t, &Engine{Store: &Memory{}, Host: fakeHost{rules: true}}, step{look, nudge.NotSymbol})
}

func TestInASandboxTheTextsArePlain(t *testing.T) {
	e := &Engine{Store: &Memory{}, Host: fakeHost{sandbox: true}}
	for _, event := range []Event{running("rg FindUser"), at(formats.Start)} {
		if d := e.Decide(t.Context(), event); !strings.Contains(d.Text, "6 KB") || strings.Contains(d.Text, "cymbal") || d.Suggestion.Verb != "" {
			t.Errorf("got %q (%s)", d.Text, d.Reason)
		}
	}
}

func TestAliases(t *testing.T) {
	e := &Engine{Aliases: nudge.Aliases{"csearch": "rg"}}
	play(t, e, step{running("csearch FindUser"), ""}, step{running("csearch FindUser | wc -l"), nudge.Consumed})
}

func TestEachRepositoryHasItsOwnSettings(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(cymbaltest.WriteProject(dir+"/off"), cymbaltest.WriteProject(dir+"/on")); err != nil {
		t.Fatal(err)
	}
	e := Engine{Store: &Memory{}, Disk: Disk{}, Settings: func(root string) Settings {
		return map[string]Settings{"off": {Off: true}, ".": {Obstacle: nudge.NoRepository}}[filepath.Base(root)]
	}}
	event := Event{Payload: formats.Payload{Dir: dir, Calls: []nudge.Call{{Dir: dir, Line: "rg Aaa off; rg Bbb on"}}}}
	if s := e.Decide(t.Context(), event).Suggestion; filepath.Base(s.Dir) != "on" || !strings.HasSuffix(s.String(), "cymbal show Bbb") {
		t.Errorf("got %q", s)
	}

	// Above its repositories the agent gets no primer, and so is told at its first look.
	start, look := at(formats.Start), running("rg Aaa off; rg 'not found' on")
	start.Dir, look.Calls[0].Dir = dir, dir
	play(t, &e, step{start, nudge.NoRepository}, step{look, ""})

	e.Count = func(_ Event, counts Counts) { t.Errorf("a search where the hooks are off counts as %+v", counts) }
	play(t, &e, step{look, nudge.Mode})
}

func TestTheTwinWindowEnds(t *testing.T) {
	for later, want := range map[time.Duration]nudge.Reason{
		0: nudge.Twin, 59 * time.Second: nudge.Twin, -time.Second: nudge.Twin, 61 * time.Second: "", -time.Hour: "",
	} {
		now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
		e := &Engine{Store: &Memory{}, Now: func() time.Time { return now }}
		second := at(formats.Start)
		second.Install, second.Host = "another", "its name for the host"
		play(t, e, step{at(formats.Start), ""})
		now = now.Add(later)
		play(t, e, step{second, want})
	}
}

type brokenStore struct{ Memory }

func (*brokenStore) Update(_ string, change func([]byte) []byte) error {
	change(nil)
	return errors.New("the disk is full")
}

func TestACallThatCannotBePacedGetsSilence(t *testing.T) {
	anonymous := running("rg FindUser")
	anonymous.Session = ""
	play(t, &Engine{Store: &brokenStore{}}, step{at(formats.Start), ""}, step{running("rg FindUser"), nudge.Unpaced}, step{anonymous, ""})
}

func TestShortReadsCountTowardsDrift(t *testing.T) {
	e := &Engine{Store: &Memory{}}
	e.Decide(t.Context(), at(formats.Start))
	for _, line := range []string{"cymbal show Aaa", "head a.go", "ls", "head b.go", "head c.go", "head d.go"} {
		e.Decide(t.Context(), running(line))
	}
	play(t, e, step{running("rg FindUser"), nudge.UsingCymbal}, step{running("rg FindUser"), ""})
}

func TestMemoryAnswersWhileASessionIsUpdated(t *testing.T) {
	var m Memory
	_ = m.Update("a", func([]byte) []byte { return []byte("old") })
	_ = m.Update("a", func([]byte) []byte { // with one lock for all, this would never return
		_ = m.Update("b", func([]byte) []byte { return m.Peek("a") })
		return []byte("new")
	})
	if a, b := string(m.Peek("a")), string(m.Peek("b")); a != "new" || b != "old" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	var m Memory
	for i := range maxInMemory + 1 {
		_ = m.Update(fmt.Sprint(i), func([]byte) []byte { return []byte("{}") })
	}
	if m.Peek("0") != nil || m.Peek("1") == nil {
		t.Errorf("it has %d sessions", len(m.sessions))
	}
}

// Every key of a released session must still be read, and written back as it was.
func TestReleasedSessionOpensWhole(t *testing.T) {
	for _, release := range []string{"e9b9a93", "e99d040"} {
		dir := t.TempDir()
		if err := cymbaltest.WriteReleasedState(dir, release); err != nil {
			t.Fatal(err)
		}
		text, err := os.ReadFile(filepath.Join(dir, "sessions", sessionID(Event{Payload: formats.Payload{Session: "released"}})+".json"))
		var stored struct{ Data json.RawMessage }
		var s session
		if err := errors.Join(err, json.Unmarshal(text, &stored), json.Unmarshal(stored.Data, &s)); err != nil {
			t.Fatal(err)
		}
		if again, _ := json.Marshal(s); !bytes.Equal(again, stored.Data) {
			t.Errorf("%s (-stored +written):\n%s", release, cmp.Diff(string(stored.Data), string(again)))
		}
	}
}

func TestACallRunsInTheEventsDirectory(t *testing.T) {
	dir := t.TempDir()
	if err := cymbaltest.WriteProject(dir); err != nil {
		t.Fatal(err)
	}
	engine, calls := Engine{Disk: Disk{}}, []nudge.Call{{Line: "cat long.go"}}
	d := engine.Decide(t.Context(), Event{Payload: formats.Payload{Dir: dir, Calls: calls}})
	if got := d.Text; !strings.Contains(got, "asks for 14 KB") || calls[0].Dir != "" {
		t.Errorf("got %q (%s), and the caller's call is now %+v", got, d.Reason, calls[0])
	}
}

func Example() {
	engine := Engine{Store: &Memory{}, Disk: Disk{}}
	for _, line := range []string{"rg FindUser", "rg SaveUser", "cymbal show FindUser", "rg DeleteUser"} {
		call := formats.Payload{Session: "one", Dir: "/src/shop", Calls: []nudge.Call{{Line: line}}}
		if d := engine.Decide(context.Background(), Event{Payload: call}); d.Text != "" {
			fmt.Println("a note with:", d.Suggestion)
		} else {
			fmt.Println("silent:", d.Reason)
		}
	}
	// Output:
	// a note with: cymbal show FindUser
	// silent: backing-off
	// silent: no-search
	// silent: using-cymbal
}
