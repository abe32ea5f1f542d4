//go:build unix

package machine

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// An agent makes live requests in the sample project, with the stand-in for cymbal.
type agent struct {
	*testing.T
	formats.Payload
	Format     formats.Format
	dir, state string
}

func newAgent(t *testing.T) agent {
	dir := t.TempDir()
	a := agent{T: t, dir: dir, state: dir + "/.local/state/cymbal-hook"}
	a.Payload, a.Format = formats.Payload{Session: "s", Dir: dir + "/p"}, formats.ClaudeCode
	for name := range strings.FieldsSeq("XDG_STATE_HOME XDG_CACHE_HOME CYMBAL_CACHE_DIR CODEX_HOME CYMBAL_HOOK_MODE CURSOR_VERSION COPILOT_CLI") {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", dir)
	t.Setenv("XDG_CONFIG_HOME", dir+"/config")
	t.Setenv("CYMBAL_DB", dir+"/index.db")
	t.Setenv("PATH", dir+"/fake:/usr/bin:/bin")
	a.must(errors.Join(cymbaltest.Install(dir+"/fake"), cymbaltest.WriteProject(a.Dir)))
	return a
}

func (a agent) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

func (a agent) index() { a.must(cymbaltest.WriteIndex(a.dir+"/index.db", a.Dir)) }

func (a agent) write(name, text string) {
	path := filepath.Join(a.dir, name)
	a.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func (a agent) decide(e *live.Engine, moment formats.Moment, line string) live.Decision {
	a.Moment, a.Calls = moment, []nudge.Call{{Dir: a.Dir, Line: line}}
	client := e.Index.(cymbal.Client)
	client.Timeout = time.Minute // the machine may be busy
	e.Index = client
	return e.Decide(a.Context(), Event(a.Format, a.Payload))
}

// run returns the note on a line. It also checks that a rehearsal foretells it.
func (a agent) run(line string) string {
	a.Helper()
	foretold, d := a.decide(Rehearsal(), formats.ToolCall, line), a.decide(Engine(), formats.ToolCall, line)
	if foretold.Text != d.Text || foretold.Reason != d.Reason {
		a.Errorf("%s: got %q (%s), but the rehearsal said %q (%s)", line, d.Text, d.Reason, foretold.Text, foretold.Reason)
	}
	return d.Text
}

// race is run for a call that others may overtake.
func (a agent) race(line string) string { return a.decide(Engine(), formats.ToolCall, line).Text }

func (a agent) sessionFile() state.File[json.RawMessage] {
	paths, _ := filepath.Glob(a.state + "/sessions/*.json")
	return sessionFile(strings.TrimSuffix(filepath.Base(paths[0]), ".json"))
}

// expect checks that a reply has want in it, or that it is empty if want is.
func (a agent) expect(reply, want string) {
	a.Helper()
	if !strings.Contains(reply, want) || want == "" && reply != "" {
		a.Fatalf("got %q, want %q", reply, want)
	}
}

func (a agent) begin(moment formats.Moment) string { return a.decide(Engine(), moment, "").Text }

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
		a.expect(each.run("rg FindUser"), "cymbal show FindUser")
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

func TestParallelCalls(t *testing.T) {
	a, replies := newAgent(t), make([]string, 40)
	a.index()
	a.begin(formats.Start)
	var wg sync.WaitGroup
	for i := range replies {
		wg.Go(func() { replies[i] = a.race([]string{"rg Nope", "rg FindUser"}[i%2]) })
	}
	wg.Wait()
	if n := strings.Count(strings.Join(replies, ""), "is defined at"); n != 1 {
		t.Errorf("%d notes, want 1", n)
	}
	a.counts("claude-code", state.HostStats{Searches: 40, Nudges: 1})
}

func TestHeldSessionMeansSilence(t *testing.T) {
	a := newAgent(t)
	a.begin(formats.Start)
	a.must(a.sessionFile().Update(time.Second, func(*json.RawMessage) { a.expect(a.race("rg FindUser"), "") }))
	a.expect(a.run("rg FindUser"), "FindUser")
}

func TestTwoInstalls(t *testing.T) {
	viaClaude := newAgent(t)
	t.Setenv("COPILOT_CLI", "1")
	own := viaClaude
	own.Format = formats.Copilot
	own.expect(viaClaude.begin(formats.Start), "## Read little")
	own.expect(own.begin(formats.Start), "")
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
	own.write("p/.cursor/rules/cymbal.mdc", "Cursor ignores a rule without front matter.\n"+remind.Primer())
	own.expect(own.begin(formats.Start), "## Read little")
	own.write("p/.cursor/rules/cymbal.mdc", "---\nalwaysApply: true\n---\n\n"+remind.Primer())
	own.expect(own.begin(formats.Start), "")

	own.expect(viaClaude.run("rg SaveUser"), "SaveUser")
	own.write(".cursor/hooks.json", `{"version": 1, "hooks": {"postToolUse": [{"command": "cymbal-hook nudge --format=cursor"}]}}`)
	own.begin(formats.Restart)
	own.expect(viaClaude.run("rg FindUser"), "")
	own.expect(own.run("rg FindUser"), "FindUser")
}

func TestIndexCheck(t *testing.T) {
	a := newAgent(t)
	a.index()
	a.begin(formats.Start)
	a.expect(a.run("rg Nope"), "")
	a.expect(a.run("rg API_KEY"), "")
	a.expect(a.run("rg Nope; rg FindUser"), "FindUser is defined at store/user.go:5-5. `cymbal show FindUser` prints that definition.")
	a.expect(a.run("rg FindUser"), "")
	a.expect(a.run("rg SaveUser"), "")
	a.expect(a.run(`rg 'func \(s \*Store\) Rewind'`), "`cymbal show store/rewind.go:Rewind`")
	a.begin(formats.Restart)
	a.expect(a.run("cat long.go"), "`cymbal outline long.go`")
	if calls, _ := os.ReadFile(a.dir + "/fake/calls"); len(calls) > 0 {
		t.Errorf("cymbal was run: %s", calls)
	}

	a.Session = ""
	a.write("p/.cymbal-hook.jsonc", `{"index": false}`)
	a.expect(a.run("rg Nope"), "If Nope")
}

func TestWhereCymbalCannotServe(t *testing.T) {
	// project moves the agent to a new folder with some files.
	project := func(dir string, files string) func(*agent) {
		return func(a *agent) {
			for name := range strings.FieldsSeq(files) {
				a.write(filepath.Join(dir, name), "x")
			}
			a.Dir = filepath.Join(a.dir, dir)
		}
	}
	for name, tt := range map[string]struct {
		arrange func(*agent)
		want    nudge.Reason
	}{
		"not installed":        {func(a *agent) { a.must(os.Remove(a.dir + "/fake/cymbal")) }, nudge.NoCymbal},
		"jj in a checkout":     {project("p/.work/fix", ".jj/x a.go"), nudge.NoGit},
		"jj beside git":        {project("q", ".jj/x .git/x a.go"), ""},
		"Mercurial":            {project("q", ".hg/x a.go"), nudge.NoGit},
		"the home folder":      {project("try", "../.git/x a.go"), nudge.HomeRepository},
		"Haskell":              {project("q", ".git/x src/Main.hs ci.sh node_modules/a.js .github/a.py"), nudge.NoLanguage},
		"Haskell and Go":       {project("q", ".git/x Main.hs a/b/c.go"), ""},
		"prose":                {project("q", ".git/x README.md notes/a.md"), nudge.NoLanguage},
		"scripts":              {project("q", ".git/x a.sh notes.md"), ""},
		"new":                  {project("q", ".git/x .gitignore README.md LICENSE"), ""},
		"a folder named build": {project("build", ".git/x a.go"), nudge.NoLanguage},
		"Codex's sandbox":      {func(a *agent) { a.Format = formats.Codex }, nudge.Sandbox},
		"a corrupt index": {func(a *agent) {
			a.write("index.db", strings.Repeat("x", 5000))
			a.Setenv("CYMBAL_DB", a.dir+"/index.db")
		}, nudge.CorruptIndex},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(t)
			t.Setenv("CYMBAL_DB", "")
			tt.arrange(&a)
			note, d := a.run("rg FindUser"), a.decide(Engine(), formats.Start, "")
			for _, text := range []string{note, d.Text} {
				if d.Obstacle != tt.want || !strings.Contains(text, "6 KB") || strings.Contains(text, "cymbal") != (tt.want == "") {
					t.Errorf("the obstacle is %q, want %q, and the text: %s", d.Obstacle, tt.want, text)
				}
			}
			a.must(config.TurnOff(live.Disk{}.Repository(a.Dir), time.Time{}))
			a.expect(a.begin(formats.Restart)+a.run("rg SaveUser"), "")
		})
	}
}

func TestOutsideARepositoryNothingIsSaid(t *testing.T) {
	a := newAgent(t)
	t.Setenv("CYMBAL_DB", "")
	a.must(errors.Join(os.Remove(a.Dir+"/.git"), os.Remove(a.dir+"/fake/cymbal")))
	a.expect(a.begin(formats.Start)+a.run("head store/user.go")+a.run("cat long.go"), "")
}

func TestARulesFileCountsAsThePrimer(t *testing.T) {
	a := newAgent(t)
	a.Format = formats.Cline
	a.expect(a.run("head long.go"), "6 KB")
	a.write("p/.clinerules/cymbal.md", remind.Primer())
	a.Session = "next"
	a.expect(a.run("head long.go"), "")
}

func TestAnEarlierReleasesCopiesOfTheIndexGo(t *testing.T) {
	a := newAgent(t)
	a.write(".local/state/cymbal-hook/indexes/0123/index.db", "x")
	a.race("ls")
	if _, err := os.Stat(a.state + "/indexes"); err == nil {
		t.Error("they are still there")
	}
}

func TestFollowing(t *testing.T) {
	a := newAgent(t)
	for _, line := range []string{"rg Aaa", "ls", "ls", "ls", "ls", "cymbal search Aaa", "cymbal show Aaa"} {
		a.run(line)
	}
	a.begin(formats.Restart)
	for _, line := range []string{"rg Bbb", "cymbal index .", "ls", "rg Ccc", "ls", "ls", "cymbal search Bbb"} {
		a.run(line)
	}
	a.counts("claude-code", state.HostStats{Searches: 3, Nudges: 2, Followed: 1})

	a.must(os.Remove(a.dir + "/fake/cymbal"))
	a.expect(a.run("rg Ddd"), "")
	a.counts("claude-code", state.HostStats{Searches: 4, Nudges: 2, Followed: 1, CymbalMissing: true})
}

func TestOtherCommandsAndRehearsalsWriteNothing(t *testing.T) {
	a := newAgent(t)
	a.index()
	unchanged := func() {
		before := a.files()
		a.run("go test ./... | grep FAIL")
		a.decide(Rehearsal(), formats.ToolCall, "rg SaveUser")
		if diff := cmp.Diff(before, a.files()); diff != "" {
			t.Errorf("state (-want +got):\n%s", diff)
		}
	}
	unchanged()
	a.run("rg FindUser; cymbal version")
	a.run("cymbal search FindUser")
	unchanged()
}

func TestBrokenState(t *testing.T) {
	for name, tt := range map[string]struct {
		sabotage func(a agent, session string)
		want     string
	}{
		"corrupt": {func(a agent, session string) { a.write(session, `{"version":1,"data":{"pace":{"ignored":9}`) }, "SaveUser"},
		"huge": {func(a agent, session string) {
			a.write(session, `{"version":1,"data":{"pace":{"ignored":9,"given":[`+strings.Repeat("1,", 1<<20)+`1]}}}`)
		}, "SaveUser"},
		"newer":    {func(a agent, session string) { a.write(session, `{"version":2,"data":{}}`) }, ""},
		"no home":  {func(a agent, _ string) { a.Setenv("HOME", "") }, ""},
		"no state": {func(a agent, _ string) { a.Setenv("XDG_STATE_HOME", "/dev/null") }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(t)
			a.begin(formats.Start)
			tt.sabotage(a, ".local/state/cymbal-hook/"+string(a.sessionFile()))
			a.expect(a.run("rg SaveUser"), tt.want)
			a.expect(a.begin(formats.Start), "## Read little")
		})
	}
}

func TestPacingSurvivesAClockThatIsSetBack(t *testing.T) {
	a := newAgent(t)
	for i := range maxSessions {
		name := fmt.Sprintf(".local/state/cymbal-hook/sessions/%d.json", i)
		a.write(name, "{}")
		a.must(os.Chtimes(filepath.Join(a.dir, name), time.Time{}, time.Now().Add(time.Hour+time.Duration(i)*time.Second)))
	}
	other := a
	other.Session = "other"
	a.expect(a.run("rg FindUser"), "FindUser")
	other.run("rg FindUser")
	a.expect(a.run("rg FindUser"), "")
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
	if left, _ := os.ReadDir(a.state + "/sessions"); len(left) != 2 {
		t.Errorf("left %v, want the new session and its lock", left)
	}
}
