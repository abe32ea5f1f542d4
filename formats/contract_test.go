package formats_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Every row of the table must hold together: its matcher selects its tools, its
// payloads are understood, and the text is where it looks for it.
func TestContract(t *testing.T) {
	moments := map[protocol.When]formats.Moment{
		protocol.SessionStart: formats.Start, protocol.SubagentStart: formats.Start,
		protocol.BeforeCompaction: formats.Compaction, protocol.AfterCompaction: formats.Restart,
	}
	for i := range protocol.Hosts {
		h := &protocol.Hosts[i]
		format := formats.Format(h.Format)
		t.Run(h.Name, func(t *testing.T) {
			if protocol.Named(h.Name) != h || !slices.Contains(formats.NudgeFormats(), h.Format) {
				t.Fatal("it needs a name of its own, and an event for tools")
			}
			for _, e := range slices.Concat(h.Events, h.OtherEvents) {
				if e.When == protocol.ToolUse {
					for _, name := range h.Tools {
						checkTool(t, h, e, protocol.FindTool(h, name))
					}
					continue
				}
				p := read(t, format, h.Sample(e))
				if p.Moment != moments[e.When] || (p.Agent != "") != (e.When == protocol.SubagentStart) || h.Matcher(e) != "" {
					t.Errorf("%s: read as %+v, with the matcher %q", e.Name, p, h.Matcher(e))
				}
				if !slices.Contains(formats.RemindFormats(), h.Format) {
					t.Errorf("%s: remind lacks the format", e.Name)
				}
				if reply := format.Remind(p, "T", ""); e.When != protocol.BeforeCompaction {
					checkReply(t, h, e, reply, "T")
				} else if reply != nil {
					t.Errorf("%s takes no text, and got %s", e.Name, reply)
				}
			}
		})
	}
}

// kindOf tells a tool's kind by the call that it makes.
func kindOf(format formats.Format, tool string) formats.ToolKind {
	switch calls := (formats.Reader{Format: format}).Calls("", tool, []byte(`{"path":"a.go"}`)); {
	case len(calls) == 0:
		return ""
	case calls[0].Read != nil:
		return formats.ReadTool
	case calls[0].Search == nil:
		return formats.ShellTool
	case calls[0].Search.Syntax == nudge.Glob:
		return formats.GlobTool
	}
	return formats.GrepTool
}

func read(t *testing.T, format formats.Format, payload string) formats.Payload {
	t.Helper()
	p, err := formats.Reader{Format: format}.Read(strings.NewReader(payload))
	if err != nil {
		t.Fatalf("%s: %v", payload, err)
	}
	return p
}

// arguments are those of a call that searches for FindUser, or reads lines 11 to 310 of
// user.go: by the host and the tool's kind, or else by the kind alone.
var arguments = map[string]string{
	"shell":        `{"command":"rg -n FindUser ."}`,
	"powershell":   `{"command":"rg -n FindUser ."}`,
	"grep":         `{"pattern":"FindUser"}`,
	"glob":         `{"pattern":"**/FindUser.go"}`,
	"read":         `{"file_path":"user.go","offset":11,"limit":300}`,
	"cline shell":  `{"commands":["rg -n FindUser ."]}`,
	"cline grep":   `{"queries":["FindUser"]}`,
	"cline read":   `{"files":[{"path":"user.go","start_line":11,"end_line":310}]}`,
	"copilot read": `{"path":"user.go","view_range":[11,310]}`,
	"cursor read":  `{"file_path":"user.go"},"tool_output":{"content_length":12000}`,
	"gemini read":  `{"file_path":"user.go","start_line":11,"end_line":310}`,
	"kilo read":    `{"filePath":"user.go","offset":11,"limit":300}`,
	"pi read":      `{"path":"user.go","offset":11,"limit":300}`,
	"qwen read":    `{"file_path":"user.go","offset":10,"limit":300}`,
	"vscode grep":  `{"query":"FindUser","isRegexp":false}`,
	"vscode glob":  `{"query":"**/FindUser.go"}`,
	"vscode read":  `{"filePath":"user.go","startLine":11,"endLine":310}`,
}

// sampleWith returns the host's sample, with another tool in the place of its shell.
func sampleWith(h *protocol.Host, e protocol.Event, tool protocol.Tool) string {
	input, ok := arguments[h.Name+" "+string(tool.Kind)]
	if !ok {
		input = arguments[string(tool.Kind)]
	}
	return strings.NewReplacer(arguments["shell"], input, `"`+h.Tools[0]+`"`, `"`+tool.Name+`"`).Replace(h.Sample(e))
}

func checkTool(t *testing.T, h *protocol.Host, e protocol.Event, tool protocol.Tool) {
	t.Helper()
	pattern := h.Matcher(e)
	if !h.MatchesPart {
		pattern = "^(?:" + pattern + ")$"
	}
	if matcher := regexp.MustCompile(pattern); !matcher.MatchString(tool.Name) || matcher.MatchString("mcp_"+tool.Name+"_all") {
		t.Errorf("the matcher %s must select %s, and no longer name", h.Matcher(e), tool.Name)
	}

	format := formats.Format(h.Format)
	p := read(t, format, sampleWith(h, e, tool))
	if len(p.Calls) != 1 || p.Moment != formats.ToolCall {
		t.Fatalf("%s: read as %+v", tool.Name, p)
	}
	if got := p.Calls[0].Dialect; (got == shellparse.PowerShell) != (tool.Kind == protocol.PowerShell) {
		t.Errorf("%s: the dialect is %q", tool.Name, got)
	}
	if tool.Kind == protocol.Read {
		want := &nudge.Read{Tool: tool.Name, Path: "user.go", First: 11, Last: 310}
		if tool.SizeKey != "" {
			want = &nudge.Read{Tool: tool.Name, Path: "user.go", Bytes: 12000}
		}
		if diff := cmp.Diff(want, p.Calls[0].Read); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tool.Name, diff)
		}
		return
	}
	s, ok := nudge.Analyze(p.Calls...).Suggestion()
	if !ok || s.String() != "cymbal search FindUser" {
		t.Fatalf("%s: the suggestion is %q", tool.Name, s)
	}
	checkReply(t, h, e, format.Nudge(p, nudge.Note{Text: s.Message(), Suggestion: s}), s.Message())
}

func checkReply(t *testing.T, h *protocol.Host, e protocol.Event, reply []byte, text string) {
	t.Helper()
	var got map[string]any
	if err := json.Unmarshal(reply, &got); err != nil {
		t.Fatalf("%s: %v in %q", e.Name, err, reply)
	}
	key, want := h.Reply.Key, any(text)
	if h.Reply.Nested {
		key, want = "hookSpecificOutput", map[string]any{"hookEventName": e.Name, "additionalContext": text}
	}
	if diff := cmp.Diff(want, got[key]); diff != "" {
		t.Errorf("%s (-want +got):\n%s", e.Name, diff)
	}
}

// A payload is read without knowing who sent it, so hosts must agree on what a name means.
func TestHostsAgreeOnNames(t *testing.T) {
	meanings := map[string]any{}
	agree := func(host, name string, meaning any) {
		if earlier, ok := meanings[name]; ok && earlier != meaning {
			t.Errorf("%s: %s means %v, and in an earlier row %v", host, name, meaning, earlier)
		}
		meanings[name] = meaning
	}
	for _, h := range protocol.Hosts {
		for _, e := range slices.Concat(h.Events, h.OtherEvents) {
			agree(h.Name, "the event "+e.Name, e.When)
		}
		if h.Sign != "" {
			agree(h.Name, "the sign "+h.Sign, h.Name)
		}
	}
}
