package integrations

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// The list is spelt out, so that granting anything else, such as index or hook, takes a
// change here too.
func TestAllowGrantsOnlyQueries(t *testing.T) {
	var want []string
	for _, tool := range []string{"Bash", "PowerShell"} {
		for _, query := range []string{"search", "show", "refs", "impls", "outline", "importers", "investigate", "impact", "trace"} {
			want = append(want, tool+"(cymbal "+query+" *)")
		}
	}
	s := newSandbox(t, nil)
	s.opts.Allow = true
	s.install("claude", "claude-code")
	if diff := cmp.Diff(want, stringsIn(lookUp(peekSettings(s.path(claudeSettings)), "permissions", "allow"))); diff != "" {
		t.Errorf("rules (-want +got):\n%s", diff)
	}
	for _, command := range strings.Split(remind.Primer(), "`cymbal ")[1:] {
		if query := strings.Trim(strings.Fields(command)[0], "`:,."); !slices.Contains(want, "Bash(cymbal "+query+" *)") {
			t.Errorf("the primer names cymbal %s, which no rule covers", query)
		}
	}
}

func TestWhetherClaudeCodeWouldAsk(t *testing.T) {
	for permissions, want := range map[string]string{
		``:                                      "asks before each",
		`"allow": ["Bash(cymbal search *)"]`:    "asks before each",
		`"allow": ["Bash(cymbal-hook *)"]`:      "asks before each",
		`"allow": ["Bash(cymbal)"]`:             "asks before each",
		`"allow": ["Bash(cymbal *)"]`:           "",
		`"allow": ["Bash(cymbal:*)"]`:           "",
		`"allow": ["Bash"]`:                     "",
		`"defaultMode": "bypassPermissions"`:    "",
		`"allow": ["Bash"], "ask": ["Bash(*)"]`: "the ask rule Bash(*) stops",
		`"deny": ["Bash(cymbal show:*)"]`:       "the deny rule",
	} {
		s := newSandbox(t, tree{"p/.claude/settings.local.json": `{"permissions": {` + permissions + `}}`})
		s.install("claude-code")
		if want == "" {
			s.has(s.doctor(), "!warning")
		} else {
			s.has(s.doctor(), "warning claude-code (user): ", want)
		}
	}
}

const codexConfig = "home/.codex/config.toml"

func TestAllowInCodex(t *testing.T) {
	for _, files := range []tree{
		nil,
		{codexConfig: ""},
		{codexConfig: "\uFEFFmodel = 'm' # mine\r\n\r\n[projects.'/a b']\r\ntrust_level = 'trusted'"},
		{codexConfig: "[sandbox_workspace_write]\nwritable_roots = ['/mine']\n"},
	} {
		s := newSandbox(t, files)
		before := s.snapshot()
		s.has(notes(s.install("codex")), "`writable_roots = ["+edit.QuoteTOML(indexesDir())+"]`", "install codex --allow")
		s.has(s.doctor(), "warning codex (user): in Codex's sandbox", "`writable_roots = [")

		s.opts.Allow, s.opts.DryRun = true, true
		s.has(notes(s.install("codex")), "!sandbox")
		s.opts.DryRun = false
		s.has(notes(s.install("codex")), "!sandbox")
		once := s.snapshot()
		s.install("codex")
		s.opts.Allow = false
		s.install("codex")
		s.is(once)
		s.has(s.doctor(), "!sandbox")
		if roots := stringsIn(lookUp(peekSettings(s.path(codexConfig)), sandboxTable, sandboxKey)); roots[0] != indexesDir() || !exists(roots[0]) {
			t.Errorf("the roots are %q, and the first must be an existing %s", roots, indexesDir())
		}
		s.uninstall("codex")
		s.is(before)
	}
}

func TestUninstallTakesBackOnlyOurRoot(t *testing.T) {
	s := newSandbox(t, tree{codexConfig: "model = 'm'\n"})
	s.opts.Allow = true
	s.install("codex")
	t.Setenv("CYMBAL_CACHE_DIR", s.path("moved"))
	s.install("codex")
	s.write(tree{codexConfig: s.read(codexConfig) + "\n[hooks.state]\n", "moved/cymbal/repos/a/index.db": "index"})
	s.uninstall("codex")
	if got := s.read(codexConfig); got != "model = 'm'\n\n[hooks.state]\n" || s.read("moved/cymbal/repos/a/index.db") != "index" {
		t.Errorf("left %q", got)
	}

	mine := "sandbox_workspace_write.writable_roots = [" + edit.QuoteTOML(indexesDir()) + "]\n"
	s.write(tree{codexConfig: mine})
	s.install("codex")
	s.uninstall("codex")
	s.has(s.read(codexConfig), mine)
}

func TestWhetherCodexsSandboxWouldFail(t *testing.T) {
	const profile = "default_permissions = 'a'\npermissions.a.extends = 'b'\npermissions.b.extends = 'a'\n"
	for _, tt := range []struct {
		files tree
		want  string
	}{
		{tree{codexConfig: "sandbox_mode = 'danger-full-access'"}, "!sandbox"},
		{tree{codexConfig: "sandbox_workspace_write.writable_roots = ['~/c']"}, "!sandbox"},
		{tree{codexConfig: "sandbox_workspace_write.writable_roots = ['~/cache']"}, "--allow"},
		{tree{codexConfig: "sandbox_mode = 'read-only'"}, `sandbox_mode = "workspace-write"`},
		{tree{"p/.codex/config.toml": "sandbox_workspace_write.writable_roots = []"}, "replace yours"},
		{tree{codexConfig: "default_permissions = ':workspace'"}, `extends = ":workspace"`},
		{tree{codexConfig: profile}, `[permissions."a".filesystem]`},
		{tree{codexConfig: profile + "permissions.b.filesystem.'~/c/cymbal' = 'write'"}, "!sandbox"},
	} {
		s := newSandbox(t, tt.files)
		t.Setenv("CYMBAL_CACHE_DIR", s.path("home/c"))
		s.must(os.MkdirAll(indexesDir(), 0o700))
		s.has(notes(s.install("codex")), tt.want)
		s.has(s.doctor(), tt.want)
	}
}

func TestAllowNeverPutsThisMachineInAProject(t *testing.T) {
	s := newSandbox(t, nil).at(Project)
	s.opts.Allow = true
	results := s.install("codex")
	s.has(s.changed(results), "!config.toml")
	s.has(notes(results), "`cymbal-hook install codex --allow`")
}

// The first release's --allow wrote rules only for Bash.
func TestOnWindowsThePowerShellToolNeedsRulesToo(t *testing.T) {
	for rules, asks := range map[string]bool{`"Bash(cymbal *)"`: true, `"Bash(cymbal *)", "PowerShell(cymbal *)"`: false} {
		s := newSandbox(t, tree{claudeSettings: `{"permissions": {"allow": [` + rules + `]}}`})
		m := machine{home: s.path("home"), root: s.path("p"), windows: true}
		if got := claudeWouldAsk(m.at(User)); len(got) > 0 != asks {
			t.Errorf("%s: got %v", rules, got)
		}
	}
}
