package integrations

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

var updateMarketplace = flag.Bool("update-marketplace", false, "rewrite the marketplace plugin's hooks.json")

// marketplaceHooks returns the plugin's hooks file. Every host that takes the plugin
// reads it as Claude Code does, so each of their events is there in that spelling.
func marketplaceHooks(t *testing.T) string {
	claude := protocol.Named("claude-code")
	spellings := slices.Concat(claude.Events, claude.OtherEvents)
	committed := machine{home: "/home", root: "/project"}.at(Project)
	hooks := map[string][]group{}
	for _, name := range []string{"claude-code", "codex", "copilot"} {
		for _, theirs := range protocol.Named(name).Events {
			i := slices.IndexFunc(spellings, func(e protocol.Event) bool { return e.When == theirs.When })
			if i < 0 {
				t.Fatalf("Claude Code's row has no event like %s's %s", name, theirs.Name)
			}
			e := event{spellings[i], claude}
			line := committed.command(committed.shell(), e).String()
			hooks[e.Name] = []group{{e.matcher(), []any{entry{Type: "command", Command: line, Timeout: timeoutSeconds}}}}
		}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(map[string]any{"hooks": hooks}); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestMarketplaceIsCurrent(t *testing.T) {
	const path = "marketplace/hooks/hooks.json"
	want := marketplaceHooks(t)
	if *updateMarketplace {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("run: go generate ./integrations (-want +got):\n%s", diff)
	}
}

func TestEnablesPlugin(t *testing.T) {
	const on, off = `{"enabledPlugins": {"cymbal-hook@mine": true}}`, `{"enabledPlugins": {"cymbal-hook@mine": false}}`
	for _, tt := range []struct{ first, second, want string }{
		{"", on, "second"},
		{on, off, "first"},
		{off, on, ""},
		{`{"enabledPlugins": {"cymbal-hook-extras@mine": true}}`, `{"enabledPlugins": []}`, ""},
		{"{broken", on, "second"},
	} {
		s := newSandbox(t, tree{"first": tt.first, "second": tt.second})
		want := tt.want
		if want != "" {
			want = s.path(want)
		}
		if got := enablesPlugin(s.path("first"), s.path("second")); got != want {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}
