//go:build unix

package cymbal

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
		"refs FindUser Nope":   "call FindUser at store/user.go:7, call FindUser at store/user.go:9",
		"refs Nope Never":      "",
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
}

func TestLookup(t *testing.T) {
	dir := newProject(t)
	checkLookups(t, standIn(t, dir, ""), dir)
}

func TestLookupWithTheRealCymbal(t *testing.T) {
	if _, err := exec.LookPath("cymbal"); err != nil {
		t.Skip("skipped, because cymbal is not on PATH")
	}
	dir, c := newProject(t), Client{Timeout: time.Minute}
	if _, err := c.Lookup(t.Context(), dir, nudge.VerbSearch, []string{"FindUser"}); err == nil {
		t.Error("a look-up built the index")
	}
	_, stderr, err := c.run(t.Context(), dir, "search", "--json", "FindUser") // as the agent's first query does
	if err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	checkLookups(t, c, dir)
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

func TestTimeoutKillsChildrenAndPauses(t *testing.T) {
	dir := newProject(t)
	// The child holds a FIFO, so reading that to its end shows that the child is gone.
	fifo := filepath.Join(t.TempDir(), "fifo")
	must(t, exec.Command("mkfifo", fifo).Run())
	c := standIn(t, dir, "sleep 600 > "+fifo+" & wait")
	c.Timeout = time.Second
	gone := make(chan error)
	go func() { _, err := os.ReadFile(fifo); gone <- err }()

	if _, err := c.Lookup(t.Context(), dir, nudge.VerbRefs, []string{"FindUser"}); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want a time-out", err)
	}
	must(t, <-gone)
	if _, err := c.Lookup(t.Context(), dir, nudge.VerbRefs, []string{"FindUser"}); err == nil || calls(c) != 1 {
		t.Errorf("got %v after %d calls, want a pause", err, calls(c))
	}
	must(t, slowFile.Write(map[string]time.Time{digest(indexPath(dir)): time.Now().Add(-pause)}, false))
	checkLookups(t, standIn(t, dir, ""), dir)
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
