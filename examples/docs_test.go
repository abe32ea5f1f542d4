// The Go snippets of the README and docs/ are here, so that go test compiles and runs them.
package examples_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/agentsdk"
	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/integrations/live/machine"
	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

func TestEverySnippetIsRun(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(text)), " ")
	}
	code, snippets := read("docs_test.go")+read("new-agent/main.go"), 0
	pages, _ := filepath.Glob("../docs/*.md")
	for _, page := range append(pages, "../README.md") {
		for _, rest := range strings.Split(read(page), "```go ")[1:] {
			snippet, _, _ := strings.Cut(rest, "```")
			snippets++
			if !strings.Contains(code, snippet) {
				t.Errorf("%s has a snippet that no test runs: %s", page, snippet)
			}
		}
	}
	if snippets == 0 {
		t.Error("no snippet was found")
	}
}

func TestWhatAPackageLinks(t *testing.T) {
	const module, sqlite = "github.com/cymbal-hook/cymbal-hook/", "github.com/ncruces/go-sqlite3"
	for pkg, unwanted := range map[string][]string{
		"nudge":                     {sqlite},
		"integrations/live":         {sqlite},
		"integrations/agentsdk":     {sqlite},
		"integrations/live/machine": {module + "integrations", module + "integrations/internal/draft"},
		"cmd/cymbal-hook":           {"net/http"},
	} {
		out, err := exec.Command("go", "list", "-deps", module+pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		for dependency := range strings.FieldsSeq(string(out)) {
			if slices.Contains(unwanted, dependency) {
				t.Errorf("%s links %s", pkg, dependency)
			}
		}
	}
}

func Example_command() {
	if s, ok := nudge.Command("cd store && rg -n 'func FindUser'"); ok {
		fmt.Println(s) // cymbal show FindUser
	}
	// Output: cymbal show FindUser
}

func Example_aliases() {
	aliases := nudge.Aliases{"csearch": "rg", "with-env": "env"}
	for _, line := range []string{"with-env csearch FindUser", "csearch FindUser | wc -l"} {
		report := nudge.Analyze(nudge.Call{Line: line, Aliases: aliases})
		if s, ok := report.Suggestion(); ok {
			fmt.Println(s) // cymbal search FindUser
		} else {
			fmt.Println(report.Reason()) // consumed
		}
	}
	// Output:
	// cymbal search FindUser
	// consumed
}

func Example_powerShell() {
	line := "gci -r *.cs | sls FindUser"

	report := nudge.Analyze(nudge.Call{Dir: `C:\shop`, Line: line, Dialect: shellparse.PowerShell})

	fmt.Println(report.Suggestion())
	// Output: cymbal search FindUser true
}

func Example_engine() {
	ctx := context.Background()

	engine := &live.Engine{Store: &live.Memory{}, Disk: live.Disk{}}
	call := formats.Payload{Session: "one", Dir: "/src/shop", Calls: []nudge.Call{{Line: "rg FindUser"}}}
	decision := engine.Decide(ctx, live.Event{Payload: call})

	fmt.Println(decision.Suggestion)
	// Output: cymbal show FindUser
}

func TestBridge(t *testing.T) {
	home := t.TempDir()
	project, ctx, instructions := home+"/p", t.Context(), "Be brief."
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "CYMBAL_CACHE_DIR"} {
		t.Setenv(name, home)
	}
	t.Setenv("CYMBAL_HOOK_MODE", "")
	if err := cymbaltest.WriteProject(project); err != nil {
		t.Fatal(err)
	}
	type readArgs struct {
		Path string `json:"path"`
		From int    `json:"from"`
		To   int    `json:"to"`
	}
	runShell := func(context.Context, string) (any, error) { return "", nil }
	readFile := func(context.Context, readArgs) (string, error) { return "", nil }

	bridge := &agentsdk.Bridge{Dir: project, Index: cymbal.Client{}, Settings: machine.Settings} // all optional
	instructions = bridge.Instructions(instructions)
	shell := agentsdk.Wrap(bridge, agentsdk.Shell, runShell)
	read := agentsdk.Wrap(bridge, agentsdk.Read, readFile, agentsdk.Names{FirstLine: "from", LastLine: "to"})

	// A program with several conversations keeps one of these for each.
	conversation := &agentsdk.Conversation{}
	ctx = agentsdk.WithConversation(ctx, conversation)

	short, _ := shell(ctx, "head long.go")
	long, _ := read(ctx, readArgs{"long.go", 1, 250})
	saved, _ := json.Marshal(conversation)
	if !strings.Contains(instructions, "6 KB") || short != "" || !strings.Contains(long.(string), "12 KB") || string(saved) == "{}" {
		t.Errorf("got the instructions %q, the results %q and %q, and the conversation %s", instructions, short, long, saved)
	}
}
