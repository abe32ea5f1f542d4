package formats_test

import (
	"encoding/json"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// environment returns a getenv that knows one assignment.
func environment(assignment string) func(string) string {
	name, value, _ := strings.Cut(assignment, "=")
	return func(key string) string { return map[string]string{name: value}[key] }
}

func TestMoments(t *testing.T) {
	start := func(source string) string { return `{"hook_event_name":"SessionStart","source":"` + source + `"}` }
	tests := []struct {
		format       formats.Format
		env, payload string
		want         formats.Moment
	}{
		{formats.ClaudeCode, "", `{}`, formats.ToolCall},
		{formats.ClaudeCode, "", `{"hook_event_name":"Stop"}`, formats.ToolCall},
		{formats.ClaudeCode, "", start("something new"), formats.Start},
		{formats.ClaudeCode, "", start("clear"), formats.Restart},
		{formats.ClaudeCode, "", start("fork"), formats.Resume},
		{formats.Codex, "", start("resume"), formats.Resume},
		{formats.Codex, "", start("compact"), formats.Restart},
		{"", "", start("resume"), formats.Resume},

		// These hosts drop the primer from a resumed session.
		{formats.Gemini, "", start("resume"), formats.Start},
		{formats.Qwen, "", start("resume"), formats.Start},
		{formats.Copilot, "", `{"sessionId":"s","source":"resume"}`, formats.Start},
		{formats.ClaudeCode, "COPILOT_CLI=1", start("resume"), formats.Start},
		{formats.ClaudeCode, "COPILOT_CLI=0", start("resume"), formats.Resume},

		{formats.Copilot, "", `{"sessionId":"s","agentName":"explore","agentId":"a"}`, formats.Start},
		{formats.Copilot, "", `{"sessionId":"s","trigger":"auto"}`, formats.Compaction},
		{formats.Gemini, "", `{"hook_event_name":"PreCompress","trigger":"auto"}`, formats.ToolCall},
		{formats.OpenCode, "", `{"session_id":"s","source":"compact"}`, formats.Restart}, // the first release's plugin
	}
	for _, tt := range tests {
		p, err := formats.Reader{Format: tt.format, Getenv: environment(tt.env)}.Read(strings.NewReader(tt.payload))
		if err != nil || p.Moment != tt.want {
			t.Errorf("%+v: got %d, %v", tt, p.Moment, err)
		}
	}
}

func TestDialects(t *testing.T) {
	const bash, powerShell = shellparse.Bash, shellparse.PowerShell
	tests := []struct {
		format         formats.Format
		env, dir, tool string
		want           shellparse.Dialect
	}{
		{formats.ClaudeCode, "", `C:\p`, "Bash", bash},
		{formats.ClaudeCode, "", `/p`, "PowerShell", powerShell},
		{formats.Codex, "", `/p`, "Bash", bash},
		{formats.Codex, "", `/mnt/c/p`, "Bash", bash},
		{formats.Codex, "", `C:\p`, "Bash", powerShell},
		{formats.Codex, "", `\\server\p`, "Bash", powerShell},
		{formats.Gemini, "", `c:/p`, "read_file", powerShell},
		{formats.Copilot, "", `C:\p`, "view", powerShell},
		{formats.Copilot, "", `C:\p`, "powershell", powerShell},
		{formats.Copilot, "", `C:\p`, "bash", bash},
		{formats.Cursor, "", `C:\p`, "Shell", powerShell},

		// Other hosts run Claude Code's hooks, or its plugin.
		{formats.ClaudeCode, "COPILOT_CLI=1", `C:\p`, "Bash", powerShell},
		{formats.ClaudeCode, `PLUGIN_ROOT=C:\x`, `C:\p`, "Bash", powerShell},
		{formats.ClaudeCode, "", `C:\p`, "run_in_terminal", powerShell},
	}
	for _, tt := range tests {
		payload, _ := json.Marshal(map[string]any{"cwd": tt.dir, "tool_name": tt.tool, "tool_input": map[string]string{"command": "ls", "path": "a.go"}})
		p, err := formats.Reader{Format: tt.format, Getenv: environment(tt.env)}.Read(strings.NewReader(string(payload)))
		if err != nil || len(p.Calls) != 1 || p.Calls[0].Dialect != tt.want {
			t.Errorf("%+v: got %+v, %v", tt, p.Calls, err)
		}
	}
}

func TestDirectories(t *testing.T) {
	for _, tt := range [][2]string{
		{`{"workspace_roots":["/c:/src"]}`, "c:/src"},
		{`{"cursor_version":"3","workspace_roots":["/p"],"tool_name":"Shell","tool_input":{"command":"ls","cwd":"db"}}`, "/p"},
	} {
		if p, err := (formats.Reader{}).Read(strings.NewReader(tt[0])); err != nil || p.Dir != tt[1] {
			t.Errorf("%q: got %q, %v", tt, p.Dir, err)
		}
	}
}

func TestReadTools(t *testing.T) {
	tests := []struct {
		format            formats.Format
		tool, input, want string
	}{
		{formats.ClaudeCode, "Read", `{"file_path":"a.go"}`, "a.go:0-0"},
		{formats.ClaudeCode, "Read", `{"file_path":"a.go","offset":0,"limit":50}`, "a.go:0-50"},
		{formats.ClaudeCode, "Read", `{"file_path":"a.go","offset":"100","limit":"50"}`, "a.go:100-149"},
		{formats.ClaudeCode, "Read", `{"file_path":"a.go","offset":100,"limit":null}`, "a.go:100-0"},
		{formats.ClaudeCode, "Read", `{"file_path":"a.go","limit":1e300}`, "a.go:0-536870912"},
		{formats.Qwen, "read_file", `{"file_path":"a.go","offset":100}`, "a.go:101-1100"},
		{formats.Gemini, "read_file", `{"file_path":"a.go","end_line":40}`, "a.go:0-40"},
		{formats.OpenCode, "read", `{"path":"a.go","offset":1}`, "a.go:1-2000"},
		{formats.Copilot, "view", `{"path":"a.go"}`, "a.go:0-0"},
		{formats.Copilot, "view", `{"path":"a.go","view_range":[30,-1]}`, "a.go:30-0"},
		{formats.Cline, "read_files", `{"files":"[\"a.go\",{\"path\":\"b.go\",\"start_line\":5,\"end_line\":9},7]"}`, "a.go:0-2000 b.go:5-9"},

		// A range that is unknown, or makes no sense, may be a short one.
		{formats.Cursor, "Read", `{"file_path":"a.go"}`, ""},
		{formats.ClaudeCode, "Read", `{"file_path":"a.go","offset":-20}`, ""},
		{formats.ClaudeCode, "Read", `{"file_path":"a.go","limit":"a few"}`, ""},
		{formats.ClaudeCode, "Read", `{"file_path":"a.go","limit":-5}`, ""},
		{formats.ClaudeCode, "Read", `{"offset":1}`, ""},
		{"", "read", `{"path":"a.go","from":10,"to":20}`, ""},
		{"", "read", `{"path":"a.go","lines":"10-20"}`, ""},
		{"", "read", `{"path":"a.go","span":{"lines":[10,20]}}`, ""},
		{"", "read", `{"files":["a.go"],"head":10}`, ""},
		{"", "read", `{"files":[{"path":"a.go","head":10},"b.go"]}`, "b.go:0-0"},
		{"", "read", `{"path":"1","why":"to see line 10","raw":true}`, "1:0-0"},
		{formats.Copilot, "view", `{"path":"a.go","view_range":[30,10]}`, ""},
		{formats.Copilot, "view", `{"path":"a.go","view_range":"1-5"}`, ""},
	}
	for _, tt := range tests {
		var got []string
		for _, call := range (formats.Reader{Format: tt.format}).Calls("/p", tt.tool, []byte(tt.input)) {
			got = append(got, fmt.Sprintf("%s:%d-%d", call.Read.Path, call.Read.First, call.Read.Last))
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
	p := read(t, formats.Cursor, `{"tool_name":"Read","tool_input":{"file_path":"a.go"},"tool_output":"{\"content_length\":900}"}`)
	if diff := cmp.Diff(calls{{Read: &nudge.Read{Tool: "Read", Path: "a.go", Bytes: 900}}}, p.Calls); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNotice(t *testing.T) {
	for format, want := range map[formats.Format]string{
		formats.OpenCode: `{"additionalContext":"T","notification":"N"}` + "\n",
		formats.Cursor:   `{"additional_context":"T"}` + "\n",
		formats.Text:     "T",
	} {
		got := string(format.Remind(formats.Payload{}, "T", "N"))
		if got != want || format.Notifies() != strings.Contains(want, `"N"`) {
			t.Errorf("%s: got %s", format, got)
		}
	}
}

// The first release took these, so they must stay.
func TestNamesOfTheFirstRelease(t *testing.T) {
	for name := range strings.FieldsSeq("claude-code codex gemini copilot cursor opencode json text") {
		if !slices.Contains(formats.NudgeFormats(), name) || !slices.Contains(formats.RemindFormats(), name) {
			t.Errorf("the format %s is gone", name)
		}
	}
	for kind, names := range map[formats.ToolKind]string{
		formats.ShellTool: "BASH shell run terminal exec_command execute_command local_shell run_command run_commands run_shell_command run_terminal_cmd shell_command pwsh",
		formats.GrepTool:  "grep rg grep_search search_codebase search_file_content search_files",
		formats.GlobTool:  "glob",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := kindOf("", name); got != kind {
				t.Errorf("%s is read as %q", name, got)
			}
		}
	}
}

func TestLargeArgumentsGiveNoCalls(t *testing.T) {
	for _, tt := range [][2]string{
		{"shell", `{"commands":[` + strings.Repeat(`"ls",`, 256) + `"ls"]}`},
		{"shell", `{"command":"` + strings.Repeat("x", 256<<10) + `"}`},
		{"grep", `{"queries":[` + strings.Repeat(`"a",`, 256) + `"a"]}`},
	} {
		if got := (formats.Reader{}).Calls("", tt[0], []byte(tt[1])); got != nil {
			t.Errorf("%.30s: got %d calls", tt[1], len(got))
		}
	}
}

func BenchmarkLargeOutput(b *testing.B) {
	payload := `{"tool_name":"Bash","tool_input":{"command":"rg Foo"},"tool_response":"` + strings.Repeat(`a line\n`, 15<<17) + `"}`
	b.SetBytes(int64(len(payload)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := (formats.Reader{}).Read(strings.NewReader(payload)); err != nil {
			b.Fatal(err)
		}
	}
}

// An agent of your own may call its tools anything.
func ExampleReader() {
	reader := formats.Reader{Tools: map[string]formats.ToolKind{"sandbox_exec": formats.ShellTool}}
	p, err := reader.Read(strings.NewReader(`{"tool_name":"sandbox_exec","tool_input":{"command":"rg 'class Repo'"}}`))
	if err != nil {
		log.Fatal(err)
	}
	s, _ := nudge.Analyze(p.Calls...).Suggestion()
	fmt.Println(s)
	// Output: cymbal show Repo
}

func TestACopilotSubagentStartsInTheSessionOfItsCalls(t *testing.T) {
	p, err := formats.Reader{Format: formats.Copilot}.Read(strings.NewReader(`{"sessionId": "parent", "agentName": "look", "agentId": "own"}`))
	if err != nil || p.Session != "own" || p.Agent != "own" || p.Moment != formats.Start {
		t.Errorf("got %+v, %v", p, err)
	}
}
