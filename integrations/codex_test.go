package integrations

import (
	"fmt"
	"testing"
	"time"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

const codexHooks = "home/.codex/hooks.json"

// Codex trusts a hook by its position, so the user's must stay where they are.
func TestCodexHooksKeepTheirPositions(t *testing.T) {
	guard := map[string]any{"type": "command", "command": "/opt/guard"}
	positionOf := func(s *sandbox) string {
		for g, group := range hostconfig.Read(s.path(codexHooks)).Items("hooks.PreToolUse") {
			for i, entry := range group.Get("hooks").Items() {
				if entry.Get("command").Text() == "/opt/guard" {
					return fmt.Sprint(g, ":", i)
				}
			}
		}
		return ""
	}
	for want, add := range map[string]func(groups []any) []any{
		"1:0": func(groups []any) []any { return append(groups, map[string]any{"hooks": []any{guard}}) },
		"2:0": func(groups []any) []any { return append(groups, groups[0], map[string]any{"hooks": []any{guard}}) },
		"0:1": func(groups []any) []any {
			group := groups[0].(map[string]any)
			group["hooks"] = append(group["hooks"].([]any), guard)
			return groups
		},
	} {
		s := newSandbox(t, nil)
		s.install("codex")
		s.rewrite(codexHooks, func(hooks map[string]any) { hooks["PreToolUse"] = add(hooks["PreToolUse"].([]any)) })
		var uninstalled []string
		for range 2 {
			s.install("codex")
			installed := positionOf(s)
			s.uninstall("codex")
			if installed != want || positionOf(s) != want {
				t.Errorf("the guard moved from %s to %s, and then %s", want, installed, positionOf(s))
			}
			s.has(s.read(codexHooks), "!cymbal-hook")
			uninstalled = append(uninstalled, s.read(codexHooks))
		}
		if uninstalled[0] != uninstalled[1] {
			t.Errorf("a second round made\n%s\nof\n%s", uninstalled[1], uninstalled[0])
		}
	}
}

func TestDoctorReadsCodexsTrust(t *testing.T) {
	// The end-to-end suite checks the way of hashing against Codex itself.
	const entry, hash = `{"type": "command", "command": "cymbal-hook nudge && a '<é>'", "timeout": 5}`, "sha256:cdfdfb3238c90ae739c684e56783be6e903251728910a4a82075ca9510c10c6d"
	for record, want := range map[string]string{
		"": "until you trust them",
		"pre_tool_use:0:0'.trusted_hash = '" + hash + "'": "!until you trust them",
		"pre_tool_use:1:0'.trusted_hash = '" + hash + "'": "until you trust them",
		"pre_tool_use:0:0'.trusted_hash = 'sha256:ab'":    "until you trust them",
		"\x00": "failure codex (user): Codex can't parse it",
	} {
		s := newSandbox(t, tree{codexHooks: `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [` + entry + `]}]}}`})
		if record != "" {
			s.write(tree{codexConfig: "hooks.state.'" + s.path(codexHooks) + ":" + record})
		}
		s.has(s.doctor(), want)
	}
}

func TestTrustThatWasLostIsAFailure(t *testing.T) {
	s := newClinic(t, nil)
	s.install("codex")
	s.has(s.doctor(), "warning codex (user): Codex skips", "!failure")
	s.must(state.StatsFile.Write(map[string]state.HostStats{"codex": {LastHeard: time.Now()}}, false))
	s.has(s.doctor(), "failure codex (user): Codex skips", "!ok codex")
}

func TestCodexsWarningOfTwoFilesIsExplained(t *testing.T) {
	for config, want := range map[string]string{"[[hooks.Stop]]": "Codex will warn", "[hooks.state.a]": "!Codex will warn"} {
		s := newSandbox(t, tree{codexConfig: config})
		s.has(said(s.install("codex")), want)
	}
}
