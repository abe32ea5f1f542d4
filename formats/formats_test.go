package formats_test

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

type calls = []nudge.Call

func grep(s nudge.Search) calls {
	s.Patterns = []string{"Foo"}
	return calls{{Search: &s}}
}

var payloads = []struct {
	name, input string
	want        formats.Payload
}{
	{"a line", "rg Foo\r\n", formats.Payload{Calls: calls{{Line: "rg Foo"}}}},
	{"a shell block", "{ rg Foo; }", formats.Payload{Calls: calls{{Line: "{ rg Foo; }"}}}},
	{"a BOM and CRLF", "\uFEFF{\r\n\"tool_name\":\"run\",\r\n\"tool_input\":{\"command\":\"ls\"}}\r\n",
		formats.Payload{Calls: calls{{Line: "ls"}}}},
	{"wrong types", `{"cwd":7,"session_id":null,"tool_name":"terminal","tool_input":{"workdir":[],"command":"ls"}}`,
		formats.Payload{Calls: calls{{Line: "ls"}}}},
	{"odd JSON", "{\"a\":1,\"\\u0063wd\":\"/p\xff\",\"tool_call\":7,\"a\":\"\\ud800\"} and more", formats.Payload{Dir: "/p\uFFFD"}},
	{"a long edit", `{"session_id":"s","tool_name":"Write","tool_input":{"content":"` + strings.Repeat("x", 300<<10) + `"}}`, formats.Payload{Session: "s"}},
	{"another tool", `{"tool_name":"Edit","tool_input":{"command":"rg Foo"}}`, formats.Payload{}},
	{"claude subagent", `{"session_id":"s","agent_id":"a","cwd":"/p","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}`,
		formats.Payload{Event: "PreToolUse", Session: "s", Agent: "a", Dir: "/p", Calls: calls{{Dir: "/p", Line: "ls"}}}},
	{"claude's permissions", `{"permission_mode":"plan"}`, formats.Payload{PermissionMode: "plan"}},
	{"claude compaction", `{"session_id":"s","hook_event_name":"SessionStart","source":"compact"}`,
		formats.Payload{Event: "SessionStart", Source: "compact", Moment: formats.Restart, Session: "s"}},
	{"claude grep", `{"tool_name":"Grep","tool_input":{"pattern":"Foo","path":"src","glob":"*.go,*.c *.{a,b}","type":"go","-A":3,"output_mode":"count"}}`,
		formats.Payload{Calls: grep(nudge.Search{Tool: "Grep", Paths: []string{"src"}, Globs: []string{"*.go", "*.c", "*.{a,b}"},
			Types: []string{"go"}, WithContext: true, CountOnly: true})}},
	{"claude glob", `{"tool_name":"Glob","tool_input":{"pattern":"Foo"}}`,
		formats.Payload{Calls: grep(nudge.Search{Tool: "Glob", Syntax: nudge.Glob})}},
	{"an argv", `{"tool_name":"shell","tool_input":{"command":["bash","-lc","ls"],"workdir":"db"}}`,
		formats.Payload{Calls: calls{{Workdir: "db", Argv: []string{"bash", "-lc", "ls"}}}}},
	{"a line that looks like an array", `{"tool_name":"bash","tool_input":{"command":"[ -d x ] && ls"}}`,
		formats.Payload{Calls: calls{{Line: "[ -d x ] && ls"}}}},
	{"gemini", `{"tool_name":"grep_search","tool_input":{"pattern":"Foo","dir_path":".","include_pattern":"*.go","fixed_strings":true,"context":0}}`,
		formats.Payload{Calls: grep(nudge.Search{Tool: "grep_search", Syntax: nudge.Fixed, Paths: []string{"."}, Globs: []string{"*.go"}})}},
	{"vscode", `{"tool_name":"grep_search","tool_input":{"query":"Foo","isRegexp":false}}`,
		formats.Payload{Calls: grep(nudge.Search{Tool: "grep_search", Syntax: nudge.Fixed})}},
	{"a null beside its synonym", `{"session_id":null,"conversation_id":"c"}`, formats.Payload{Session: "c"}},
	{"copilot", `{"sessionId":"s","timestamp":1,"toolName":"rg","toolArgs":{"pattern":"Foo","paths":["a","b"]}}`,
		formats.Payload{Session: "s", Calls: grep(nudge.Search{Tool: "rg", Paths: []string{"a", "b"}})}},
	{"copilot, in a string", `{"toolName":"bash","toolArgs":"{\"command\":\"ls\"}"}`, formats.Payload{Calls: calls{{Line: "ls"}}}},
	{"cursor", `{"conversation_id":"c","cursor_version":"3","cwd":"","workspace_roots":["/p","/q"],"tool_name":"Shell","tool_input":{"command":"ls","cwd":""}}`,
		formats.Payload{Session: "c", Dir: "/p", Calls: calls{{Dir: "/p", Line: "ls"}}}},
	{"cursor, elsewhere", `{"cursor_version":"3","workspace_roots":["/p"],"tool_name":"Shell","tool_input":{"command":"ls","working_directory":"/q"}}`,
		formats.Payload{Dir: "/q", Calls: calls{{Dir: "/q", Workdir: "/q", Line: "ls"}}}},
	{"cursor grep", `{"tool_name":"Grep","tool_input":{"pattern":"Foo","file_path":"/p"}}`,
		formats.Payload{Calls: grep(nudge.Search{Tool: "Grep", Paths: []string{"/p"}})}},
	{"cline", `{"taskId":"t","workspaceRoots":["/p"],"tool_call":{"name":"run_commands","input":{"commands":["ls",{"command":"rg","args":["a b"]}]}}}`,
		formats.Payload{Session: "t", Dir: "/p", Calls: calls{{Dir: "/p", Line: "ls"}, {Dir: "/p", Argv: []string{"rg", "a b"}}}}},
	{"cline, one string", `{"tool_call":{"name":"run_commands","input":{"commands":"ls"}}}`, formats.Payload{Calls: calls{{Line: "ls"}}}},
	{"cline's extension", `{"preToolUse":{"toolName":"search_codebase","parameters":{"queries":"[\"Foo\"]"}}}`,
		formats.Payload{Calls: grep(nudge.Search{Tool: "search_codebase"})}},
}

func TestRead(t *testing.T) {
	for _, tt := range payloads {
		got, err := (formats.Reader{}).Read(iotest.OneByteReader(strings.NewReader(tt.input)))
		if err != nil {
			t.Errorf("%s: %v", tt.name, err)
		}
		if diff := cmp.Diff(tt.want, got, cmpopts.IgnoreUnexported(got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.name, diff)
		}
	}
}

func TestReadStopsAtTheEndOfTheValue(t *testing.T) {
	pipe := io.MultiReader(strings.NewReader(`{"session_id":"s"}`), iotest.ErrReader(io.ErrNoProgress))
	if p, err := (formats.Reader{}).Read(pipe); err != nil || p.Session != "s" {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestReadRefuses(t *testing.T) {
	withOutput := func(n int) string { return `{"tool_output":"` + strings.Repeat("x", n) + `"}` }
	if _, err := (formats.Reader{}).Read(strings.NewReader(withOutput(15 << 20))); err != nil {
		t.Errorf("15 MiB of output: %v", err)
	}
	for _, tt := range [][2]string{
		{" \n", "no input"},
		{"{", "not complete JSON"},
		{`{"tool_name":"Bash","tool_input":{"command":"rg Foo"}`, "not complete JSON"},
		{`{"a":` + strings.Repeat("[", 1<<20), "not complete JSON"},
		{"rg Foo \x00", "not UTF-8 text"},
		{"\xff\xfer\x00g\x00", "not UTF-8 text"},
		{`{"a":tru,"tool_name":"Bash","tool_input":{"command":"rg Foo"}}`, "not complete JSON"},
		{withOutput(16 << 20), "16 MiB"},
		{`{"tool_name":"Bash","tool_input":{"command":"` + strings.Repeat("x", 3<<20) + `"}}`, "256 KiB"},
		{`{"tool_name":"Bash","tool_input":{"commands":[` + strings.Repeat(`"ls",`, 256) + `"ls"]}}`, "256 items"},
		{strings.Repeat("x", 17<<20), "16 MiB"},
	} {
		if _, err := (formats.Reader{}).Read(strings.NewReader(tt[0])); err == nil || !strings.Contains(err.Error(), tt[1]) {
			t.Errorf("%.40q: got %v, want %q", tt[0], err, tt[1])
		}
	}
}

func TestReplies(t *testing.T) {
	s, _ := nudge.Command("rg Foo")
	nested := func(event string) string {
		return `{"hookSpecificOutput":{"hookEventName":"` + event + `","additionalContext":"T"}}` + "\n"
	}
	flat := func(key string) string { return `{"` + key + `":"T"}` + "\n" }
	both := func(event string) string { return `{"additionalContext":"T",` + nested(event)[1:] }
	tests := []struct {
		format               formats.Format
		event, nudge, remind string
	}{
		{formats.Text, "", "T\n", "T"},
		{formats.ClaudeCode, "", nested("PreToolUse"), nested("SessionStart")},
		{formats.ClaudeCode, "SubagentStart", nested("PreToolUse"), nested("SubagentStart")},
		{formats.ClaudeCode, "PostToolUse", nested("PostToolUse"), nested("SessionStart")},
		{formats.Codex, `"}`, nested("PreToolUse"), nested("SessionStart")},
		{formats.Gemini, "", nested("AfterTool"), nested("SessionStart")},
		{formats.Copilot, "", both("PostToolUse"), both("SessionStart")},
		{formats.Copilot, "SubagentStart", both("PostToolUse"), both("SubagentStart")},
		{formats.OpenCode, "", flat("additionalContext"), flat("additionalContext")},
		{formats.Cursor, "", flat("additional_context"), flat("additional_context")},
		{formats.Cline, "", flat("contextModification"), ""},
		{formats.MDC, "", "", "---\ndescription: Navigate code with cymbal\nalwaysApply: true\n---\n\nT"},
	}
	for _, tt := range tests {
		p := formats.Payload{Event: tt.event}
		got := []string{strings.ReplaceAll(string(tt.format.Nudge(p, nudge.Note{Text: s.Message(), Suggestion: s})), s.Message(), "T"), string(tt.format.Remind(p, "T", ""))}
		if diff := cmp.Diff([]string{tt.nudge, tt.remind}, got); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", tt.format, tt.event, diff)
		}
	}
}

func TestJSONNamesTheAgentsCommand(t *testing.T) {
	for want, calls := range map[string]calls{
		`rg Foo && echo "<é>"`: {{Line: "ls"}, {Line: `rg Foo && echo "<é>"`}},
		`rg Foo 'my dir'`:      {{Argv: []string{"rg", "Foo", "my dir"}}},
		``:                     grep(nudge.Search{Tool: "rg"}),
	} {
		s, _ := nudge.Analyze(calls...).Suggestion()
		var got map[string]string
		if err := json.Unmarshal(formats.JSON.Nudge(formats.Payload{Calls: calls}, nudge.Note{Text: s.Message(), Suggestion: s}), &got); err != nil {
			t.Fatal(err)
		}
		fields := map[string]string{"suggest": "cymbal search Foo", "why": s.Why(), "tool": "rg", "command": want, "note": s.Message()}
		if want == "" {
			delete(fields, "command")
		}
		if diff := cmp.Diff(fields, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestCaller(t *testing.T) {
	tests := []struct {
		format       formats.Format
		payload, env string
		want         formats.Format
	}{
		{formats.ClaudeCode, `{}`, "", formats.ClaudeCode},
		{formats.ClaudeCode, `{"cursor_version":"3"}`, "", formats.Cursor},
		{formats.ClaudeCode, `{}`, "CURSOR_VERSION", formats.Cursor},
		{formats.ClaudeCode, `{}`, "COPILOT_CLI", formats.Copilot},
		{formats.ClaudeCode, `{"turn_id":"t"}`, "COPILOT_CLI", formats.Codex},
		{formats.ClaudeCode, `{}`, "DEVIN_PROJECT_DIR", formats.Devin},
		{formats.Codex, `{}`, "COPILOT_CLI", formats.Codex},
	}
	for _, tt := range tests {
		p, _ := (formats.Reader{}).Read(strings.NewReader(tt.payload))
		getenv := func(name string) string { return map[string]string{tt.env: "1"}[name] }
		if got := tt.format.Caller(p, getenv); got != tt.want {
			t.Errorf("%+v: got %s", tt, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, tt := range payloads {
		f.Add(tt.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		p, err := (formats.Reader{}).Read(strings.NewReader(input))
		if err != nil && len(p.Calls) > 0 {
			t.Fatalf("both calls and %v", err)
		}
		s, ok := nudge.Analyze(p.Calls...).Suggestion()
		for _, format := range []formats.Format{formats.JSON, formats.ClaudeCode, formats.Cursor} {
			if reply := format.Nudge(p, nudge.Note{Text: s.Message(), Suggestion: s}); ok && !json.Valid(reply) {
				t.Fatalf("%s: not JSON: %s", format, reply)
			}
		}
	})
}

// A whole hook for Cursor.
func Example() {
	p, err := formats.Reader{}.Read(strings.NewReader(`{"tool_name":"Grep","tool_input":{"pattern":"class Repo"}}`))
	if err != nil {
		log.Fatal(err)
	}
	if s, ok := nudge.Analyze(p.Calls...).Suggestion(); ok {
		fmt.Printf("%.48s…", formats.Cursor.Nudge(p, nudge.Note{Text: s.Message(), Suggestion: s}))
	}
	// Output: {"additional_context":"To keep your context smal…
}
