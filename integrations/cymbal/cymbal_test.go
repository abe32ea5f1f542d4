//go:build unix

package cymbal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newProject returns a subfolder of the sample project, by way of a link.
func newProject(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("HOME", dir)
	t.Setenv("XDG_STATE_HOME", "")
	t.Setenv("CYMBAL_DB", "")
	t.Setenv("CYMBAL_CACHE_DIR", dir+"/cache")
	must(t, errors.Join(cymbaltest.WriteProject(dir+"/p"), os.Symlink("p", dir+"/link")))
	return dir + "/link/store"
}

// standIn returns a client of the stand-in, which does fault first if there is one.
func standIn(t *testing.T, project, fault string) Client {
	dir, db := t.TempDir(), indexPath(project)
	must(t, errors.Join(cymbaltest.Install(dir), os.WriteFile(dir+"/fault", []byte(fault), 0o644)))
	must(t, errors.Join(os.MkdirAll(filepath.Dir(db), 0o755), os.WriteFile(db, []byte("x"), 0o644)))
	return Client{Path: dir + "/cymbal", Timeout: time.Minute}
}

func indexPath(dir string) string {
	ix, _ := findIndex(dir)
	return ix.path
}

func lookUp(t *testing.T, c Client, dir string) error {
	_, err := c.Lookup(t.Context(), dir, nudge.VerbShow, []string{"FindUser"})
	return err
}

func calls(c Client) int {
	text, _ := os.ReadFile(filepath.Dir(c.Path) + "/calls")
	return strings.Count(string(text), "\n")
}

func checkLookups(t *testing.T, c Client, dir string) {
	for query, want := range map[string]string{
		"search FindUser Nope": "function FindUser at store/user.go:5, function FindUserByName at store/user.go:7",
		"search Nope":          "",
		"show FindUser":        "function FindUser at store/user.go:5",
		"show Find":            "",
		"refs FindUser Nope":   "call FindUser at store/rewind.go:6, call FindUser at store/user.go:7, call FindUser at store/user.go:9",
		"refs SaveUser":        "",
		"refs Never Nope":      "",
		"refs Nope":            "",
		"impls Reader":         "implementer Reader at web/reader.ts:2",
		"impls Reader Nope":    "implementer Reader at web/reader.ts:2",
		"impls Nope":           "",
	} {
		words := strings.Fields(query)
		places, err := c.Lookup(t.Context(), dir, nudge.Verb(words[0]), words[1:])
		var got []string
		for _, p := range places {
			got = append(got, p.String())
		}
		if diff := cmp.Diff(want, strings.Join(got, ", ")); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", query, err, diff)
		}
	}
	got, err := c.Lookup(t.Context(), dir, nudge.VerbShow, []string{"Rewind"})
	want := []nudge.Place{
		{Name: "Rewind", Kind: "method", File: "store/rewind.go", Line: 5, EndLine: 7, Text: "func (s *Store) Rewind() {"},
		{Name: "Rewind", Kind: "method", File: "store/fake_test.go", Line: 5, EndLine: 5, Text: "func (f *fake) Rewind() {}"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("namesakes: %v (-want +got):\n%s", err, diff)
	}
}

func TestLookup(t *testing.T) {
	dir := newProject(t)
	c := standIn(t, dir, "")
	checkLookups(t, c, dir)
	t.Log("as v0.17 and later answer")
	must(t, os.WriteFile(filepath.Dir(c.Path)+"/newer", nil, 0o644))
	checkLookups(t, c, dir)
}

func TestLookupWithTheRealCymbal(t *testing.T) {
	if _, err := exec.LookPath("cymbal"); err != nil {
		t.Skip("skipped, because cymbal is not on PATH")
	}
	dir, c := newProject(t), Client{Timeout: time.Minute}
	if _, err := c.Lookup(t.Context(), dir, nudge.VerbSearch, []string{"FindUser"}); err == nil {
		t.Error("a look-up built the index")
	}
	_, stderr, err := c.run(t.Context(), process{dir: dir, args: []string{"search", "--json", "FindUser"}}) // as the agent's first query does
	if err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	before, err := os.Stat(indexPath(dir))
	must(t, errors.Join(err, os.WriteFile(dir+"/new.go", []byte("package store\nfunc Added() {}\n"), 0o644)))
	checkLookups(t, c, dir)
	if places, err := c.Lookup(t.Context(), dir, nudge.VerbShow, []string{"Added"}); len(places) != 1 {
		t.Errorf("the copy wasn't refreshed: %v", err)
	}
	if after, _ := os.Stat(indexPath(dir)); !after.ModTime().Equal(before.ModTime()) {
		t.Error("the agent's index was written to")
	}
}

func TestNoIndexStartsNoProcess(t *testing.T) {
	dir := newProject(t)
	c := standIn(t, dir, "")
	must(t, os.Remove(indexPath(dir)))
	if _, err := c.Lookup(t.Context(), dir, nudge.VerbSearch, []string{"FindUser"}); err == nil || calls(c) != 0 {
		t.Errorf("got %v after %d calls", err, calls(c))
	}
}

func TestFaultsAreErrors(t *testing.T) {
	dir := newProject(t)
	for _, fault := range []string{
		"echo 'Error: database is locked' >&2; exit 1", "kill -9 $$", "echo garbage; exit", "exit 0",
		`echo '{"results": [{"name": "Fi'; exit`, `echo '{}'; exit`, `echo '{"results": null}'; exit`, `echo '{"results": [{}]}'; exit`, "exec yes",
	} {
		if places, err := standIn(t, dir, fault).Lookup(t.Context(), dir, nudge.VerbSearch, []string{"FindUser"}); err == nil {
			t.Errorf("%s: got %v, want an error", fault, places)
		}
	}
}

// dbArgument is shell code that sets $db to the value of --db.
const dbArgument = `for arg; do [ "$last" = --db ] && db=$arg; last=$arg; done; `

func TestOnlyACopyIsQueried(t *testing.T) {
	dir := newProject(t)
	c := standIn(t, dir, dbArgument+`cat "$db" >> "$here/seen"; printf + >> "$db"`)
	must(t, errors.Join(lookUp(t, c, dir), lookUp(t, c, dir)))
	later := time.Now().Add(time.Hour)
	must(t, errors.Join(os.WriteFile(indexPath(dir), []byte("y"), 0o644), os.Chtimes(indexPath(dir), later, later), lookUp(t, c, dir)))
	seen, _ := os.ReadFile(filepath.Dir(c.Path) + "/seen")
	if agents, _ := os.ReadFile(indexPath(dir)); string(seen) != "xx+y" || string(agents) != "y" {
		t.Errorf("cymbal saw %q, and the agent's index is %q", seen, agents)
	}
}

func TestAnIndexIsCopiedAgainAfterTheClockIsSetBack(t *testing.T) {
	dir := newProject(t)
	c := standIn(t, dir, dbArgument+`cat "$db" >> "$here/seen"`)
	earlier := time.Now().Add(-time.Hour)
	must(t, errors.Join(lookUp(t, c, dir), os.WriteFile(indexPath(dir), []byte("y"), 0o644), os.Chtimes(indexPath(dir), earlier, earlier), lookUp(t, c, dir)))
	if seen, _ := os.ReadFile(filepath.Dir(c.Path) + "/seen"); string(seen) != "xy" {
		t.Errorf("cymbal saw %q", seen)
	}
}

func TestCopyingGoesOnWhereItStopped(t *testing.T) {
	dir := newProject(t)
	standIn(t, dir, "")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for now, want := range map[string]string{"": "ABcd", "other": "other"} {
		must(t, os.WriteFile(indexPath(dir), []byte("abcd"), 0o644))
		ix, _ := findIndex(dir)
		own := indexCopy{dir: t.TempDir()}
		if err := own.update(stopped, ix); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		must(t, os.WriteFile(own.partial(), []byte("AB"), 0o600)) // as if it had got this far
		if now != "" {
			must(t, os.WriteFile(indexPath(dir), []byte(now), 0o644))
			ix, _ = findIndex(dir)
		}
		must(t, own.update(t.Context(), ix))
		if got, _ := os.ReadFile(own.db()); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNoStateStartsFromTheKeptCopy(t *testing.T) {
	dir := newProject(t)
	c := standIn(t, dir, dbArgument+`cat "$db" >> "$here/seen"; printf + >> "$db"`)
	for _, c.NoState = range []bool{false, true, false} {
		must(t, lookUp(t, c, dir))
	}
	if seen, _ := os.ReadFile(filepath.Dir(c.Path) + "/seen"); string(seen) != "xx+x+" {
		t.Errorf("cymbal saw %q", seen)
	}
}

func TestNoStateLeavesNothing(t *testing.T) {
	dir := newProject(t)
	c, temp := standIn(t, dir, ""), t.TempDir()
	t.Setenv("TMPDIR", temp)
	c.NoState = true
	must(t, lookUp(t, c, dir))
	left, _ := os.ReadDir(temp)
	if _, err := os.Stat(os.Getenv("HOME") + "/.local"); err == nil || len(left) > 0 {
		t.Errorf("it made a state folder (%v), or left %v", err, left)
	}
}

func TestCopiesAreBounded(t *testing.T) {
	dir := newProject(t)
	c := standIn(t, dir, "")
	copies := func() []string {
		paths, _ := filepath.Glob(os.Getenv("HOME") + "/.local/state/cymbal-hook/indexes/*/index.db")
		return paths
	}
	use := func(n int) {
		t.Setenv("CYMBAL_DB", fmt.Sprint(dir, "/db", n))
		must(t, errors.Join(os.WriteFile(indexPath(dir), []byte("x"), 0o644), lookUp(t, c, dir)))
	}
	for n := range maxCopies + 3 {
		use(n)
	}
	if len(copies()) != maxCopies {
		t.Errorf("%d copies, want %d", len(copies()), maxCopies)
	}
	for _, path := range copies() {
		must(t, os.Truncate(path, maxTotalSize/2-1))
	}
	if use(100); len(copies()) != 3 {
		t.Errorf("%d copies, want two large ones and the new one", len(copies()))
	}
	must(t, os.Truncate(indexPath(dir), maxIndexSize+1))
	if err := c.Status(dir); !errors.Is(err, ErrSlow) {
		t.Errorf("a huge index: got %v", err)
	}
}

func newFIFO(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "fifo")
	must(t, syscall.Mkfifo(path, 0o600))
	return path
}

func TestASlowRefreshFinishes(t *testing.T) {
	dir, gate := newProject(t), newFIFO(t)
	c := standIn(t, dir, dbArgument+`grep -q fresh "$db" || { cat `+gate+`; echo progress >&2; echo; echo fresh > "$db"; }`)
	hasty := c
	hasty.Timeout = time.Second
	if err := lookUp(t, hasty, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want a time-out", err)
	}
	if err := lookUp(t, hasty, dir); !errors.Is(err, errBusy) || calls(c) != 1 {
		t.Fatalf("got %v after %d calls, want only one cymbal", err, calls(c))
	}
	must(t, os.WriteFile(gate, nil, 0o600))
	must(t, lookUp(t, c, dir)) // it would hang at the gate, had the refresh been lost
}

func TestAHungCymbalIsKilledAndLeftAlone(t *testing.T) {
	defer func(seconds int) { maxRefresh = seconds }(maxRefresh)
	maxRefresh = 0
	dir, fifo := newProject(t), newFIFO(t)
	// The child holds a FIFO, so reading that to its end shows that the child is gone.
	c := standIn(t, dir, "sleep 600 > "+fifo+" & wait")
	c.Timeout = time.Second
	for _, c.NoState = range []bool{true, false, false} {
		gone := make(chan error)
		go func() { _, err := os.ReadFile(fifo); gone <- err }()
		if err := lookUp(t, c, dir); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v, want a time-out", err)
		}
		must(t, <-gone)
	}
	if err := lookUp(t, c, dir); !errors.Is(err, ErrSlow) || calls(c) != 3 {
		t.Errorf("got %v after %d calls, want a rest", err, calls(c))
	}
	ix, _ := findIndex(dir)
	kept, _ := keptCopy(ix)
	must(t, os.Chtimes(kept.file("slow"), time.Time{}, time.Now().Add(-rest)))
	checkLookups(t, standIn(t, dir, ""), dir)
}

func TestARefreshEndsWithItsCopy(t *testing.T) {
	dir, fifo := newProject(t), newFIFO(t)
	c := standIn(t, dir, "sleep 600 > "+fifo+" & wait")
	c.Timeout = time.Second
	gone := make(chan error)
	go func() { _, err := os.ReadFile(fifo); gone <- err }()
	if err := lookUp(t, c, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want a time-out", err)
	}
	must(t, os.RemoveAll(os.Getenv("HOME")+"/.local/state"))
	must(t, <-gone)
}

func TestUpdate(t *testing.T) {
	dir := newProject(t)
	reply := func(update string) string { return `echo '{"results": {"update": {` + update + `}}}'; exit` }
	tests := []struct {
		fault string
		want  remind.Update
		fails bool
	}{
		{"", remind.Update{Version: "v0.14.0", Command: "brew upgrade 1broseidon/tap/cymbal"}, false},
		{reply(`"available": true, "latest_version": "v2", "release_url": "https://x"`), remind.Update{Version: "v2", Command: "https://x"}, false},
		{reply(`"source": "live"`), remind.Update{}, false},
		{reply(`"source": "none"`), remind.Update{}, true},
		{"echo garbage; exit", remind.Update{}, true},
	}
	for _, tt := range tests {
		if got, err := standIn(t, dir, tt.fault).CheckUpdate(t.Context()); got != tt.want || (err != nil) != tt.fails {
			t.Errorf("%s: got %+v, %v", tt.fault, got, err)
		}
	}
}
