//go:build unix

package hook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// An agent makes live requests in the sample project, with the stand-in for cymbal.
type agent struct {
	*testing.T
	Request
	dir, state string
}

func newAgent(t *testing.T) agent {
	dir := t.TempDir()
	a := agent{T: t, dir: dir, state: dir + "/.local/state/cymbal-hook"}
	a.Request = Request{Payload: formats.Payload{Session: "s", Dir: dir + "/p"}, Format: formats.ClaudeCode, Live: true}
	for name := range strings.FieldsSeq("XDG_STATE_HOME CYMBAL_HOOK_MODE CURSOR_VERSION COPILOT_CLI") {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", dir)
	t.Setenv("XDG_CONFIG_HOME", dir+"/config")
	t.Setenv("CYMBAL_DB", dir+"/index.db")
	t.Setenv("PATH", dir+"/fake:/usr/bin:/bin")
	lookupTimeout = time.Minute
	a.must(errors.Join(cymbaltest.Install(dir+"/fake"), cymbaltest.WriteProject(a.Dir)))
	return a
}

func (a agent) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

func (a agent) write(name, text string) {
	path := filepath.Join(a.dir, name)
	a.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func (a agent) run(line string) string {
	a.Calls = []nudge.Call{{Dir: a.Dir, Line: line}}
	return string(a.Nudge())
}

// expect checks that a reply has want in it, or that it is empty if want is.
func (a agent) expect(reply, want string) {
	a.Helper()
	if !strings.Contains(reply, want) || want == "" && reply != "" {
		a.Fatalf("got %q, want %q", reply, want)
	}
}

func (a agent) begin(source string) string {
	a.Source = source
	return string(a.Remind(UpdateOff))
}

func (a agent) counts(host string, want state.HostStats) {
	a.Helper()
	all, _ := state.StatsFile.Read()
	if diff := cmp.Diff(want, all[host], cmpopts.IgnoreFields(want, "LastHeard")); diff != "" || all[host].LastHeard.IsZero() {
		a.Errorf("stats (-want +got):\n%s", diff)
	}
}

// files returns the text of everything in the state folder.
func (a agent) files() map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(a.state, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		if err == nil {
			files[path] = string(text)
		}
		return nil
	})
	return files
}

func TestSessionsArePacedApart(t *testing.T) {
	a := newAgent(t)
	sub, other, anonymous := a, a, a
	sub.Agent, other.Session, anonymous.Session = "sub", "../../escape", ""
	for _, each := range []agent{a, sub, other} {
		a.expect(each.run("rg FindUser"), "cymbal search FindUser")
		a.expect(each.run("rg FindUser"), "")
	}
	a.expect(anonymous.run("rg FindUser"), "FindUser")
	a.expect(anonymous.run("rg FindUser"), "FindUser")

	for path, text := range a.files() {
		info, _ := os.Stat(path)
		if info.Mode().Perm()&0o077 != 0 || strings.Contains(text, "FindUser") || strings.Contains(path+text, "escape") {
			t.Errorf("%s, mode %v, has %s", path, info.Mode(), text)
		}
	}
}

func TestCompactionResets(t *testing.T) {
	a := newAgent(t)
	a.run("rg FindUser")
	for source, want := range map[string]string{"resume": "", "compact": "FindUser", "clear": "FindUser"} {
		a.expect(a.begin(source), "Navigate code")
		a.expect(a.run("rg FindUser"), want)
	}
}

func TestThirtyAtOnce(t *testing.T) {
	a, replies := newAgent(t), make([]string, 30)
	var wg sync.WaitGroup
	for i := range replies {
		wg.Go(func() { replies[i] = a.run("rg FindUser") })
	}
	wg.Wait()
	if n := strings.Count(strings.Join(replies, ""), "Next time"); n != 1 {
		t.Errorf("%d nudges, want 1", n)
	}
}

func TestHeldSessionMeansSilence(t *testing.T) {
	a := newAgent(t)
	a.must(a.sessionFile().Update(time.Second, func(*session) { a.expect(a.run("rg FindUser"), "") }))
	a.expect(a.run("rg FindUser"), "FindUser")
}

func TestTwoInstalls(t *testing.T) {
	viaClaude := newAgent(t)
	t.Setenv("COPILOT_CLI", "1")
	own := viaClaude
	own.Format = formats.Copilot
	own.expect(viaClaude.begin("new"), "Navigate code")
	own.expect(own.begin("new"), "")
	for i := range 100 {
		line := fmt.Sprint("rg Name", i)
		viaClaude.run(line)
		own.expect(own.run(line), "")
	}
	own.counts("copilot", state.HostStats{Searches: 100, Nudges: 7})
}

func TestCursor(t *testing.T) {
	viaClaude := newAgent(t)
	t.Setenv("CURSOR_VERSION", "3")
	own := viaClaude
	own.Format = formats.Cursor
	own.write("p/.cursor/rules/cymbal.mdc", "cymbal search NAME, which Cursor ignores without front matter")
	own.expect(own.begin(""), "Navigate code")
	own.write("p/.cursor/rules/cymbal.mdc", "alwaysApply: true\ncymbal search NAME")
	own.expect(own.begin(""), "")
	own.expect(string(own.Remind(UpdateIfStale)), `{"additional_context":"\ncymbal v0.14.0`)

	own.expect(viaClaude.run("rg SaveUser"), "additional_context")
	own.write(".cursor/hooks.json", "cymbal-hook nudge --format=cursor")
	own.begin("clear")
	own.expect(viaClaude.run("rg FindUser"), "")
	own.expect(own.run("rg FindUser"), "FindUser")
}

func TestIndexCheck(t *testing.T) {
	a := newAgent(t)
	a.write("index.db", "x")
	a.expect(a.run("rg Nope"), "")
	a.expect(a.run("rg API_KEY"), "")
	a.expect(a.run("rg 'FindUser|Nope'"), "`cymbal search FindUser`. It finds the definition; `cymbal refs FindUser` finds the callers. In the index: function FindUser at store/user.go:5.")
	a.expect(a.run("rg FindUser"), "")
	a.expect(a.run("rg SaveUser"), "")
	a.expect(a.run("rg MAX_SIZE"), "constant MAX_SIZE at store/user.go:3")
	calls, _ := os.ReadFile(a.dir + "/fake/calls")
	if want := "search --json Nope\nsearch --json API_KEY\nsearch --json FindUser Nope\nsearch --json MAX_SIZE\n"; string(calls) != want {
		t.Errorf("cymbal was asked:\n%swant:\n%s", calls, want)
	}

	a.Session = ""
	a.write("p/.cymbal-hook.jsonc", `{"index": false}`)
	a.expect(a.run("rg Nope"), "cymbal search Nope")
}

func TestSlowCymbalGivesThePlainNudge(t *testing.T) {
	a := newAgent(t)
	lookupTimeout = 0
	a.write("index.db", "x")
	a.write("fake/fault", "sleep 600")
	a.expect(a.run("rg Nope"), "cymbal search Nope")
}

func TestCymbalIsNotedDuringALookup(t *testing.T) {
	a := newAgent(t)
	a.write("index.db", "x")
	fifo := a.dir + "/fifo"
	a.must(syscall.Mkfifo(fifo, 0o600))
	a.write("fake/fault", "cat "+fifo)
	var wg sync.WaitGroup
	wg.Go(func() { a.run("rg Nope") })
	held, err := os.OpenFile(fifo, os.O_WRONLY, 0) // returns once the stand-in is running
	a.must(err)
	a.run("cymbal show FindUser")
	a.must(errors.Join(os.Remove(a.dir+"/fake/fault"), held.Close()))
	wg.Wait()
	a.expect(a.run("rg FindUser"), "")
}

func TestFollowing(t *testing.T) {
	a := newAgent(t)
	for _, line := range []string{"rg Aaa", "ls", "ls", "ls", "ls", "cymbal search Aaa", "cymbal show Aaa"} {
		a.run(line)
	}
	for _, line := range []string{"rg Bbb", "ls", "ls", "rg Ccc", "ls", "ls", "cymbal search Bbb"} {
		a.run(line)
	}
	a.counts("claude-code", state.HostStats{Searches: 3, Nudges: 2, Followed: 1})

	a.must(os.Remove(a.dir + "/fake/cymbal"))
	a.expect(a.run("rg Ddd"), "")
	a.counts("claude-code", state.HostStats{Searches: 4, Nudges: 2, Followed: 1, CymbalMissing: true})
}

func TestOtherCommandsAndRehearsalsWriteNothing(t *testing.T) {
	a := newAgent(t)
	a.write("index.db", "x")
	unchanged := func() {
		before := a.files()
		a.run("go test ./... | grep FAIL")
		a.Rehearse(nudge.Analyze(nudge.Call{Dir: a.Dir, Line: "rg SaveUser"}))
		if diff := cmp.Diff(before, a.files()); diff != "" {
			t.Errorf("state (-want +got):\n%s", diff)
		}
	}
	unchanged()
	a.run("rg FindUser; cymbal version")
	a.run("cymbal search FindUser")
	unchanged()
}

func TestBrokenStateCostsOnlyThePacing(t *testing.T) {
	for name, sabotage := range map[string]func(a agent, session string){
		"corrupt":  func(a agent, session string) { a.write(session, `{"version":1,"data":{"pace":{"ignored":9}`) },
		"newer":    func(a agent, session string) { a.write(session, `{"version":2,"data":{"pace":{"ignored":9}}}`) },
		"no home":  func(a agent, _ string) { a.Setenv("HOME", "") },
		"no state": func(a agent, _ string) { a.Setenv("XDG_STATE_HOME", "/dev/null") },
		"unwritable": func(a agent, session string) {
			a.write(filepath.Dir(session)+"/."+filepath.Base(session)+".cymbal-hook-tmp/in the way", "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(t)
			a.run("rg FindUser")
			sabotage(a, ".local/state/cymbal-hook/"+string(a.sessionFile()))
			a.expect(a.run("rg SaveUser"), "SaveUser")
			a.expect(a.begin("startup"), "Navigate code")
		})
	}
}

// A session of version 1 must open in every later release.
func TestStoredSession(t *testing.T) {
	a := newAgent(t)
	a.write(".local/state/cymbal-hook/"+string(a.sessionFile()), `{"version":1,"data":{"pace":{"ignored":2,"passed":1},"watch":3}}`)
	a.expect(a.run("rg Aaa"), "")
	a.expect(a.run("rg Bbb"), "Bbb")
}

func TestPruning(t *testing.T) {
	a := newAgent(t)
	for i := range maxSessions + 20 {
		name := fmt.Sprintf(".local/state/cymbal-hook/sessions/%d.json", i)
		a.write(name, "{}")
		age := time.Now().Add(-time.Duration(i) * time.Minute)
		a.must(os.Chtimes(filepath.Join(a.dir, name), age, age))
	}
	a.run("rg FindUser")
	if left, _ := filepath.Glob(a.state + "/sessions/*.json"); len(left) != maxSessions {
		t.Errorf("%d sessions, want %d", len(left), maxSessions)
	}
	old := time.Now().Add(-sessionLifetime - time.Hour)
	for path := range a.files() {
		a.must(os.Chtimes(path, old, old))
	}
	a.Session = "new"
	a.run("rg FindUser")
	if left, _ := os.ReadDir(a.state + "/sessions"); len(left) != 3 {
		t.Errorf("left %v, want the new session and its two locks", left)
	}
}
