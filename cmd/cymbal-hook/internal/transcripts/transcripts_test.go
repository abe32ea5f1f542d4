package transcripts

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

// describe reads a file whose host isn't given, and returns a line for each event.
func describe(path string) (lines []string, err error) {
	var where string
	summary, err := Read(File{Path: path}, time.Time{}, func(e Event) {
		if now := fmt.Sprintf("%s %s/%s in %s", e.Host, e.Session, e.Agent, e.Dir); now != where {
			where, lines = now, append(lines, now)
		}
		switch {
		case e.Call != nil:
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprintf("call %s %s %s", e.Call.ID, e.Call.Tool, e.Call.Input)), " "))
		case e.Result != nil:
			for _, call := range e.Result.Ran {
				lines = append(lines, "ran "+call.Input)
			}
			for _, o := range e.Result.Outputs {
				status := []string{Succeeded: "ok", Failed: "failed", NotFound: "not found", Denied: "denied", Running: "running"}[o.Status]
				lines = append(lines, fmt.Sprintf("result %s %d %s", e.Result.CallID, o.Bytes, status))
			}
		case e.Usage != nil:
			lines = append(lines, fmt.Sprintf("usage %v of %d", e.Usage.Tokens, e.Usage.Context))
		default:
			lines = append(lines, "context "+e.Context)
		}
	})
	return append(lines, fmt.Sprintf("%d broken, %d unknown", summary.Broken, summary.Unknown)), err
}

func TestFormats(t *testing.T) {
	tests := map[string]string{
		"claude.jsonl": `claude-code s/ in /p
			context one
			context two
			context rules
			call a Bash {"command":"rg é"}
			result a 2 ok
			result b 22 not found
			result c 2 denied
			result d 51 denied
			result e 6 failed
			result f 7 ok
			claude-code s/sub in /p
			result g 4 ok
			1 broken, 1 unknown`,
		"codex.jsonl": `codex parent/fork in /p
			context one
			context # AGENTS.md instructions for /p
			call a exec_command {"cmd":"ls"}
			result a 37 ok
			codex parent/fork in /q
			call b local_shell {"command":["ls"]}
			result b 42 failed
			result c 48 not found
			result d 43 running
			result e 37 denied
			result f 2 ok
			call g exec
			ran {"command":["ls"],"workdir":"C:/my p"}
			ran {"command":["rm"],"workdir":"/q"}
			result g 17 ok
			result g 3 denied
			0 broken, 1 unknown`,
		"gemini/chats/session.jsonl": `gemini s/ in /p
			context <session_context>rules</session_context>
			context one
			call a run_shell_command {"command":"rg A"}
			call a run_shell_command {"command":"rg A"}
			call b read_file {}
			result a 23 failed
			context two
			result b 4 failed
			call c glob {}
			result c 2 denied
			0 broken, 1 unknown`,
		"gemini/chats/s/subagent.jsonl": `gemini s/ in /p
			call a glob {}
			result a 2 ok
			0 broken, 0 unknown`,
		"gemini/chats/older.json": `gemini old/ in /p
			call a glob {}
			result a 2 ok
			0 broken, 0 unknown`,
		"copilot/events.jsonl": `copilot s/ in /p
			context rules
			call a bash {"command":"rg A"}
			context one
			result a 2 ok
			result b 2 not found
			copilot s/sub in /p
			result c 2 denied
			0 broken, 1 unknown`,
		"cline/s/s.messages.json": `cline s/s in /p
			call a run_commands {"commands": ["ls", "nope"]}
			result a 2 ok
			result a 4 not found
			context one
			result b 15 denied
			1 broken, 0 unknown`,
	}
	for name, want := range tests {
		got, err := describe(filepath.Join("testdata", name))
		if diff := cmp.Diff(strings.Split(strings.ReplaceAll(want, "\t", ""), "\n"), got); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestMessyFiles(t *testing.T) {
	result := func(id, content string) string {
		return `{"type":"user","sessionId":"s","message":{"content":[{"type":"tool_result","tool_use_id":"` + id + `","content":"` + content + `"}]}}`
	}
	a, b := result("a", "x"), result("b", "x")
	tests := map[string]struct{ text, want string }{
		"as Windows saves it":  {"\uFEFF" + a + "\r\n\r\n" + b + "\r\n", "result a 1 ok, result b 1 ok, 0 broken, 0 unknown"},
		"as PowerShell 5 does": {"\xff\xfe" + strings.Join(strings.Split(a, ""), "\x00") + "\x00", "result a 1 ok, 0 broken, 0 unknown"},
		"cut off at both ends": {a[20:] + "\n" + a + "\n" + b[:40], "result a 1 ok, 2 broken, 0 unknown"},
		"half a character":     {result("a", `\ud83d`+"\xff"), "result a 4 ok, 0 broken, 0 unknown"},
		"a long line":          {result("a", strings.Repeat("x", 2<<20)) + "\n" + b, "result a 2097152 ok, result b 1 ok, 0 broken, 0 unknown"},
		"a line too long":      {a + "\n" + result("c", strings.Repeat("x", maxRecord)) + "\n" + b, "result a 1 ok, result b 1 ok, 1 broken, 0 unknown"},
		"nested too deeply":    {a + "\n" + strings.Repeat("[", 100_000) + "\n" + b, "result a 1 ok, result b 1 ok, 1 broken, 0 unknown"},
		"no objects":           {a + "\nnull\n7\n[]\n", "result a 1 ok, 0 broken, 3 unknown"},
	}
	for name, tt := range tests {
		lines, err := describe(write(t, filepath.Join(t.TempDir(), "a.jsonl"), tt.text))
		if err != nil || strings.Join(lines[1:], ", ") != tt.want {
			t.Errorf("%s: got %q, %v; want %q", name, lines, err, tt.want)
		}
	}
}

func TestUsage(t *testing.T) {
	running := func(total, last int) string {
		return fmt.Sprintf(`{"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":{"input_tokens":%d},`+
			`"last_token_usage":{"input_tokens":%d,"cached_input_tokens":600,"output_tokens":50}}}}`+"\n", total, last)
	}
	shutdown := func(n int) string {
		usage := fmt.Sprintf(`{"usage":{"inputTokens":%d,"cacheReadTokens":%d,"outputTokens":%d}}`, 500*n, 300*n, 25*n)
		return `{"type":"session.shutdown","data":{"modelMetrics":{"a":` + usage + `,"b":` + usage + "}}}\n"
	}
	const one, summed = "usage {400 600 50} of 1000", "usage {400 600 50} of 0"
	for text, want := range map[string][]string{
		`{"type":"assistant","message":{"usage":{"input_tokens":100,"cache_creation_input_tokens":300,"cache_read_input_tokens":600,"output_tokens":50}}}`:  {one},
		`{"type":"token_usage_record","payload":{"usage":{"input_tokens":1000,"cached_input_tokens":600,"output_tokens":50}}}` + "\n" + running(1000, 1000): {one},
		running(5000, 1000): {one},
		`{"projectHash":"h"}` + "\n" + `{"id":"a","type":"gemini","tokens":{"input":990,"tool":10,"cached":600,"output":30,"thoughts":20}}`:  {one},
		`{"messages":[{"role":"assistant","metrics":{"inputTokens":1000,"cacheReadTokens":600,"outputTokens":50}}]}`:                         {one},
		`{"type":"session.usage_record","data":{"usage":{"inputTokens":1000,"cacheReadTokens":600,"outputTokens":50}}}` + "\n" + shutdown(2): {one, summed},
		shutdown(1) + shutdown(2): {summed, summed},
	} {
		got, err := describe(write(t, filepath.Join(t.TempDir(), "a.jsonl"), text))
		if err != nil || !slices.Equal(got[1:len(got)-1], want) {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAFileBesideATranscriptIsBounded(t *testing.T) {
	dir := t.TempDir()
	for text, want := range map[string]string{"\uFEFF/p": "/p", "\xff\xfe/\x00p\x00": "/p", "/a/longer/path": "/a/longe"} {
		if got := readStart(write(t, filepath.Join(dir, "root"), text), 8); got != want {
			t.Errorf("got %.20q, want %q", got, want)
		}
	}
	if got := readStart("/dev/zero", 8); got != "" {
		t.Errorf("a device gave %.20q", got)
	}
}

func TestLinkedFoldersAreFollowedOnce(t *testing.T) {
	root, shared := t.TempDir(), t.TempDir()
	write(t, filepath.Join(shared, "s.jsonl"), "")
	if err := errors.Join(os.Symlink(shared, filepath.Join(root, "a")), os.Symlink(shared, filepath.Join(root, "b")), os.Symlink(root, filepath.Join(shared, "loop"))); err != nil {
		t.Skip(err)
	}
	var l Listing
	if err := l.AddPath(root); err != nil || len(l.Files) != 1 || len(l.Errors) > 0 {
		t.Errorf("got %+v, %v; want one file", l, err)
	}
	if err := errors.Join(os.RemoveAll(shared), l.AddPath(root)); err != nil || len(l.Errors) != 2 {
		t.Errorf("got %+v, %v; want an error for each broken link", l, err)
	}
}

func TestOtherFiles(t *testing.T) {
	for text, want := range map[string]error{
		"":                       nil,
		"package main\n":         ErrNotTranscript,
		`{"name": "a package"}`:  ErrNotTranscript,
		"\x28\xb5\x2f\xfd\x00{}": ErrNotTranscript,
	} {
		if _, err := describe(write(t, filepath.Join(t.TempDir(), "a.jsonl"), text)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestFind(t *testing.T) {
	tests := []struct {
		host, variable, folder, moved string
		transcripts, others           []string
	}{
		{"claude-code", "CLAUDE_CONFIG_DIR", ".claude", "", []string{"projects/p/s.jsonl", "projects/p/s/subagents/a.jsonl"}, []string{"history.jsonl", "projects/p/s.json"}},
		{"codex", "CODEX_HOME", ".codex", "", []string{"archived_sessions/r.jsonl", "sessions/2026/01/02/r.jsonl"}, []string{"history.jsonl"}},
		{"gemini", "GEMINI_CLI_HOME", ".gemini", ".gemini", []string{"tmp/p/chats/s.json", "tmp/p/chats/s/a.jsonl"}, []string{"tmp/p/logs.json"}},
		{"copilot", "COPILOT_HOME", ".copilot", "", []string{"session-state/s/events.jsonl"}, []string{"session-state/s/files/a.jsonl"}},
		{"opencode", "XDG_DATA_HOME", ".local/share/opencode", "opencode", []string{"opencode.db"}, []string{"opencode.db-wal", "repos/a/opencode.db"}},
		{"cline", "CLINE_DIR", ".cline", "", []string{"data/sessions/s/s.messages.json"}, []string{"data/sessions/s/s.json"}},
	}
	for _, tt := range tests {
		home, elsewhere := t.TempDir(), t.TempDir()
		t.Setenv("HOME", home)
		t.Setenv("USERPROFILE", home)
		for value, folder := range map[string]string{"": filepath.Join(home, tt.folder), elsewhere: filepath.Join(elsewhere, tt.moved)} {
			t.Setenv(tt.variable, value)
			var want, got []string
			for _, name := range tt.transcripts {
				want = append(want, write(t, filepath.Join(folder, name), ""))
			}
			for _, name := range tt.others {
				write(t, filepath.Join(folder, name), "")
			}
			var l Listing
			l.AddHosts([]string{tt.host})
			for _, f := range l.Files {
				got = append(got, f.Path)
			}
			slices.Sort(got)
			if diff := cmp.Diff(want, got); diff != "" || len(l.Errors) > 0 {
				t.Errorf("%s with %s=%s: %v (-want +got):\n%s", tt.host, tt.variable, value, l.Errors, diff)
			}
		}
	}
}

// FuzzRead checks that no file makes a reader panic or fail.
func FuzzRead(f *testing.F) {
	var l Listing
	if err := l.AddPath("testdata"); err != nil {
		f.Fatal(err)
	}
	for _, file := range l.Files {
		text, _ := os.ReadFile(file.Path)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := describe(write(t, filepath.Join(t.TempDir(), "a"), text))
		if err != nil && !errors.Is(err, ErrNotTranscript) {
			t.Error(err)
		}
	})
}
