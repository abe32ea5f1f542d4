package agentsdk_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/agentsdk"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

func returning(result any, err error) func(context.Context, string) (any, error) {
	return func(context.Context, string) (any, error) { return result, err }
}

// primed gives a bridge's agent the primer, so that its first look at source earns no note.
func primed(b *agentsdk.Bridge) *agentsdk.Bridge {
	b.Instructions("")
	return b
}

func TestArguments(t *testing.T) {
	dir, _ := filepath.Abs("/p") // On Windows it gains a drive.
	tests := []struct {
		tool       formats.ToolKind
		args, want string
	}{
		{agentsdk.Shell, `{"command": "rg FindUser ` + filepath.ToSlash(dir) + `/src"}`, "cymbal show FindUser"},
		{agentsdk.Shell, `{"commands": ["ls", "rg FindUser"]}`, "cymbal show FindUser"},
		{agentsdk.Shell, `{"command": ["rg", "func Open"]}`, "cymbal show Open"},
		{agentsdk.Shell, `{"command": "rg FindUser", "workdir": "/tmp"}`, ""},
		{agentsdk.Shell, `{ rg FindUser; }`, "cymbal show FindUser"},
		{agentsdk.Grep, `{"pattern": "class Repo", "glob": "*.py"}`, "cymbal show Repo"},
		{agentsdk.Grep, `FindUser\b`, "cymbal show FindUser"},
		{agentsdk.Glob, `{"pattern": "**/UserRepo.ts"}`, ""},
		{agentsdk.Glob, `{"pattern": 7}`, ""},
	}
	for _, tt := range tests {
		check := func(got any, _ error) {
			if text := got.(string); !strings.HasPrefix(text, "out") || !strings.Contains(text, tt.want) || tt.want == "" && text != "out" {
				t.Errorf("%s: got %q, want %q", tt.args, text, tt.want)
			}
		}
		check(agentsdk.Wrap(primed(&agentsdk.Bridge{Dir: dir}), tt.tool, func(_ context.Context, args string) (any, error) {
			if args != tt.args {
				t.Errorf("the handler got %q", args)
			}
			return "out", nil
		})(t.Context(), tt.args))

		var args map[string]any
		if json.Unmarshal([]byte(tt.args), &args) == nil {
			check(agentsdk.Wrap(primed(&agentsdk.Bridge{Dir: dir}), tt.tool, func(_ context.Context, args map[string]any) (any, error) {
				clear(args)
				return "out", nil
			})(t.Context(), args))
		}
	}
}

func TestResults(t *testing.T) {
	s, _ := nudge.Command("rg 'func FindUser'")
	shared := map[string]any{"stdout": "x"}
	tests := []struct {
		result any
		want   string
	}{
		{"x\n", `"x\n\nNOTE"`},
		{"42", `"42\n\nNOTE"`},
		{"{ not JSON", `"{ not JSON\n\nNOTE"`},
		{`{"z": 1e99, "a": 1}` + "\n", `"{\"cymbal_note\":\"NOTE\",\"z\":1e99,\"a\":1}"`},
		{`[1]`, `"{\"result\":[1],\"cymbal_note\":\"NOTE\"}"`},
		{struct{ A map[string]int }{map[string]int{"cymbal_note": 1}}, `{"cymbal_note":"NOTE","A":{"cymbal_note":1}}`},
		{shared, `{"cymbal_note":"NOTE","stdout":"x"}`},
		{map[string]any{"cymbal_note": 1}, `{"result":{"cymbal_note":1},"cymbal_note":"NOTE"}`},
		{struct{ Z, A int64 }{1 << 60, 2}, `{"cymbal_note":"NOTE","Z":1152921504606846976,"A":2}`},
		{json.RawMessage(`{}`), `{"cymbal_note":"NOTE"}`},
		{[]string{"a"}, `{"result":["a"],"cymbal_note":"NOTE"}`},
		{nil, `{"result":null,"cymbal_note":"NOTE"}`},
	}
	for _, tt := range tests {
		got, _ := agentsdk.Wrap(&agentsdk.Bridge{}, agentsdk.Shell, returning(tt.result, nil))(t.Context(), "rg FindUser")
		encoded, err := json.Marshal(got)
		if diff := cmp.Diff(tt.want, strings.Replace(string(encoded), s.Message(), "NOTE", 1)); diff != "" || err != nil {
			t.Errorf("%T: %v (-want +got):\n%s", tt.result, err, diff)
		}
		if !strings.Contains(fmt.Sprint(got), s.Message()) {
			t.Errorf("%T prints as %v", tt.result, got)
		}
	}
	if len(shared) != 1 {
		t.Errorf("the handler's map became %v", shared)
	}
	got, _ := agentsdk.Wrap(&agentsdk.Bridge{}, agentsdk.Shell, returning([]byte("x"), nil))(t.Context(), "rg FindUser")
	if diff := cmp.Diff([]byte("x\n\n"+s.Message()), got); diff != "" {
		t.Errorf("bytes (-want +got):\n%s", diff)
	}
}

func TestErrorsPassThroughAndSpendNoNote(t *testing.T) {
	var bridge agentsdk.Bridge
	failure := errors.New("exit status 1")
	if got, err := agentsdk.Wrap(&bridge, agentsdk.Shell, returning("out", failure))(t.Context(), "rg FindUser"); got != "out" || !errors.Is(err, failure) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, _ := agentsdk.Wrap(&bridge, agentsdk.Grep, returning("out", nil))(t.Context(), "FindUser"); got == "out" {
		t.Error("no note after the error")
	}
}

func TestConversationsArePacedApart(t *testing.T) {
	var notes atomic.Int32
	shell := agentsdk.Wrap(&agentsdk.Bridge{}, agentsdk.Shell, returning("", nil))
	conversations := make([]agentsdk.Conversation, 4)
	round := func() {
		var wg sync.WaitGroup
		for i := range 100 {
			ctx := t.Context() // every fifth call belongs to the bridge's own conversation
			if i%5 < 4 {
				ctx = agentsdk.WithConversation(ctx, &conversations[i%5])
			}
			wg.Go(func() {
				if got, _ := shell(ctx, "rg FindUser"); got != "" {
					notes.Add(1)
				}
			})
		}
		wg.Wait()
	}
	round()
	conversations[0].Reset()
	round()
	if notes.Load() != 6 {
		t.Errorf("%d notes, want one for each of 5 conversations and one after the reset", notes.Load())
	}
}

type oneSymbol struct{}

func (oneSymbol) Lookup(_ context.Context, dir string, _ nudge.Verb, _ []string) ([]nudge.Place, error) {
	return []nudge.Place{{Name: "FindUser", Kind: "function", File: filepath.Base(dir) + ".go", Line: 5}}, nil
}

func TestIndex(t *testing.T) {
	grep := agentsdk.Wrap(primed(&agentsdk.Bridge{Dir: "/shop", Index: oneSymbol{}}), agentsdk.Grep, returning("", nil))
	if got, _ := grep(t.Context(), "Nope"); got != "" {
		t.Errorf("an unknown name: %v", got)
	}
	if got, _ := grep(t.Context(), "FindUser"); !strings.Contains(got.(string), "shop.go:5") {
		t.Errorf("a known name: %v", got)
	}
}

func TestReadsAndSettings(t *testing.T) {
	dir := t.TempDir()
	if err := cymbaltest.WriteProject(dir); err != nil {
		t.Fatal(err)
	}
	settings := func(string) live.Settings { return live.Settings{Ignore: nudge.Ignore{Names: []string{"Mock*"}}} }
	for _, tt := range []struct {
		tool       formats.ToolKind
		args, want string
	}{
		{agentsdk.Read, "long.go", "14 KB"},
		{agentsdk.Read, `{"path": "long.go", "offset": 10, "limit": 250}`, "12 KB"},
		{agentsdk.Read, `{"path": "long.go", "from": 10, "to": 20}`, ""},
		{agentsdk.Shell, "csearch FindUser", "`cymbal show FindUser`"},
		{agentsdk.Shell, "csearch FindUser | wc -l", ""},
		{agentsdk.Read, `{"path": "long.go", "offset": 10, "limit": 50}`, ""},
		{agentsdk.Shell, "cat store/user.go", ""},
		{agentsdk.Grep, "MockUser", ""},
		{agentsdk.Grep, "MockUser|FindUser", "`cymbal show FindUser`"},
	} {
		got, _ := agentsdk.Wrap(primed(&agentsdk.Bridge{Dir: dir, Settings: settings, Aliases: nudge.Aliases{"csearch": "rg"}}), tt.tool, returning("", nil))(t.Context(), tt.args)
		if text := got.(string); !strings.Contains(text, tt.want) || tt.want == "" && text != "" {
			t.Errorf("%s: got %q, want %q", tt.args, text, tt.want)
		}
	}
}

func TestTypedArguments(t *testing.T) {
	dir := t.TempDir()
	if err := cymbaltest.WriteProject(dir); err != nil {
		t.Fatal(err)
	}
	type readArgs struct {
		File string `json:"file"`
		From int    `json:"from"`
		To   int    `json:"to"`
	}
	for args, want := range map[readArgs]string{{"long.go", 10, 20}: "", {"long.go", 1, 200}: "9 KB", {"long.go", 0, 0}: "14 KB"} {
		read := agentsdk.Wrap(primed(&agentsdk.Bridge{Dir: dir}), agentsdk.Read, func(context.Context, readArgs) (string, error) { return "", nil },
			agentsdk.Names{Path: "file", FirstLine: "from", LastLine: "To"})
		if got, _ := read(t.Context(), args); !strings.Contains(got.(string), want) || want == "" && got != "" {
			t.Errorf("%v: got %q, want %q", args, got, want)
		}
	}
	type untagged struct{ Command string }
	shell := agentsdk.Wrap(&agentsdk.Bridge{}, agentsdk.Shell, func(context.Context, *untagged) (string, error) { return "", nil })
	if got, _ := shell(t.Context(), &untagged{"rg FindUser"}); !strings.Contains(got.(string), "cymbal show FindUser") {
		t.Errorf("a struct without tags: got %q", got)
	}
}

func TestAConversationCanBeRestored(t *testing.T) {
	shell := agentsdk.Wrap(&agentsdk.Bridge{}, agentsdk.Shell, returning("", nil))
	saved := []byte("{}")
	for _, wantNote := range []bool{true, false} {
		var c agentsdk.Conversation
		err := json.Unmarshal(saved, &c)
		if got, _ := shell(agentsdk.WithConversation(t.Context(), &c), "rg FindUser"); err != nil || (got != "") != wantNote {
			t.Errorf("after %s: got %q, %v", saved, got, err)
		}
		saved, _ = json.Marshal(&c)
	}
}

func TestInstructions(t *testing.T) {
	if got := agentsdk.Instructions(agentsdk.Instructions("Be brief.")); got != "Be brief.\n\n"+remind.Primer() {
		t.Errorf("got %q", got)
	}
	for want, settings := range map[string]live.Settings{
		"Be brief.\n\n" + remind.Primer():      {},
		"Be brief.\n\n" + remind.PlainPrimer(): {Obstacle: nudge.NoCymbal},
		"Be brief.":                            {Off: true},
	} {
		bridge := agentsdk.Bridge{Settings: func(string) live.Settings { return settings }}
		if got := bridge.Instructions(bridge.Instructions("Be brief.")); got != want {
			t.Errorf("%+v: got %q", settings, got)
		}
	}
}

func TestWithoutThePrimerTheFirstLookGetsANote(t *testing.T) {
	settings := live.Settings{Off: true}
	bridge := &agentsdk.Bridge{Settings: func(string) live.Settings { return settings }}
	bridge.Instructions("") // which adds no primer
	settings.Off = false
	shell := agentsdk.Wrap(bridge, agentsdk.Shell, returning("", nil))
	if got, _ := shell(t.Context(), "rg 'not found'"); !strings.Contains(got.(string), "6 KB") {
		t.Errorf("got %q", got)
	}
}

func Example() {
	shell := func(context.Context, map[string]any) (any, error) { return "user.go:5:func FindUser() {}", nil }

	var bridge agentsdk.Bridge
	shell = agentsdk.Wrap(&bridge, agentsdk.Shell, shell)

	ctx := agentsdk.WithConversation(context.Background(), &agentsdk.Conversation{})
	result, _ := shell(ctx, map[string]any{"command": "rg -n 'func FindUser'"})
	text, _, _ := strings.Cut(result.(string), " All ") // the note goes on to offer cymbal show FindUser
	fmt.Println(text)
	// Output:
	// user.go:5:func FindUser() {}
	//
	// To keep your context small, the user installed cymbal, a code index.
}
