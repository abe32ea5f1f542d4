package integrations

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

var updateMarketplace = flag.Bool("update-marketplace", false, "rewrite the marketplace plugin's hooks.json")

// marketplaceHooks returns the plugin's hooks file. Every host that takes the plugin
// reads it as Claude Code does, so each of their events is there in that spelling.
func marketplaceHooks(t *testing.T) string {
	claude := protocol.Named("claude-code")
	spellings := slices.Concat(claude.Events, claude.OtherEvents)
	type group struct {
		Matcher string         `json:"matcher,omitempty"`
		Hooks   []target.Entry `json:"hooks"`
	}
	hooks := map[string][]group{}
	for _, name := range []string{"claude-code", "codex", "copilot"} {
		for _, theirs := range protocol.Named(name).Events {
			i := slices.IndexFunc(spellings, func(e protocol.Event) bool { return e.When == theirs.When })
			if i < 0 {
				t.Fatalf("Claude Code's row has no event like %s's %s", name, theirs.Name)
			}
			e := hookline.Event{Event: spellings[i], Host: claude}
			line := hookline.Line{Shell: hookline.AnyShell, Program: hookline.Name, Args: e.Args()}
			hooks[e.Name] = []group{{e.Matcher(), []target.Entry{{Type: "command", Command: line.String(), Timeout: target.TimeoutSeconds}}}}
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
	for _, tt := range []struct{ project, user, want string }{
		{"", on, "the plugin"},
		{on, off, "the plugin"},
		{off, on, "!the plugin"},
		{`{"enabledPlugins": {"cymbal-hook-extras@mine": true}}`, `{"enabledPlugins": []}`, "!the plugin"},
		{"{broken", on, "the plugin"},
	} {
		s := newSandbox(t, tree{"p/.claude/settings.json": tt.project, claudeSettings: tt.user})
		s.has(s.doctor(), tt.want)
	}
}
