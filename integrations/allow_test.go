package integrations

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hosts"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// The list is spelt out, so that granting anything else, such as index or hook, takes a
// change here too.
func TestAllowGrantsOnlyQueries(t *testing.T) {
	var want []string
	for _, tool := range []string{"Bash", "PowerShell"} {
		for _, query := range []string{"show", "outline", "search", "impls"} {
			want = append(want, tool+"(cymbal "+query+" *)")
		}
	}
	s := newSandbox(t, nil)
	s.opts.Allow = true
	s.install("claude", "claude-code")
	if diff := cmp.Diff(want, s.list(claudeSettings, "permissions.allow")); diff != "" {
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
		s.has(said(s.install("codex")), "`writable_roots = ["+edit.QuoteTOML(hostconfig.Indexes())+"]`", "install codex --allow")
		s.has(s.doctor(), "warning codex (user): in Codex's sandbox", "`writable_roots = [")

		s.opts.Allow, s.opts.DryRun = true, true
		s.has(said(s.install("codex")), "!sandbox")
		s.opts.DryRun = false
		s.has(said(s.install("codex")), "!sandbox")
		once := s.snapshot()
		s.install("codex")
		s.opts.Allow = false
		s.install("codex")
		s.is(once)
		s.has(s.doctor(), "!sandbox")
		if roots := s.list(codexConfig, "sandbox_workspace_write.writable_roots"); roots[0] != hostconfig.Indexes() || !disk.Exists(roots[0]) {
			t.Errorf("the roots are %q, and the first must be an existing %s", roots, hostconfig.Indexes())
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

	mine := "sandbox_workspace_write.writable_roots = [" + edit.QuoteTOML(hostconfig.Indexes()) + "]\n"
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
		s.must(os.MkdirAll(hostconfig.Indexes(), 0o700))
		s.has(said(s.install("codex")), tt.want)
		s.has(s.doctor(), tt.want)
	}
}

func TestAllowNeverPutsThisMachineInAProject(t *testing.T) {
	s := newSandbox(t, nil).at(Project)
	s.opts.Allow = true
	results := s.install("codex")
	s.has(s.changed(results), "!config.toml")
	s.has(said(results), "`cymbal-hook install codex --allow`")
}

// The first release's --allow wrote rules only for Bash.
func TestOnWindowsThePowerShellToolNeedsRulesToo(t *testing.T) {
	for rules, asks := range map[string]bool{`"Bash(cymbal *)"`: true, `"Bash(cymbal *)", "PowerShell(cymbal *)"`: false} {
		s := newSandbox(t, tree{claudeSettings: `{"permissions": {"allow": [` + rules + `]}}`})
		site := hostconfig.Site{Home: s.path("home"), Root: s.path("p"), Windows: true, Scope: hostconfig.User}
		if got := hosts.All[0].At(site).Problems; len(got) > 0 != asks {
			t.Errorf("%s: got %v", rules, got)
		}
	}
}

func TestAskRulesCoverEverySpelling(t *testing.T) {
	s := newSandbox(t, nil)
	s.opts.Allow = true
	s.install("claude-code")
	for args, asks := range map[string]bool{
		"show X --db a": true, "show --db=../a X": true, "show X -d a": true, "show -d/a X": true, "outline a.go -sd a": true,
		"search -t X": true, "search X --text=true": true, "search -it X": true, "search -eit X": true, "search -eeda X": true, "show --stdin": true,
		"show X": false, "outline -s a-d.go": false, "search -e Context --limit 5": false, "search -i text": false, "impls X --depth 1": false,
	} {
		for _, tool := range []string{"Bash", "PowerShell"} {
			covers := func(rule string) bool { return hostconfig.RuleCovers(rule, tool, "cymbal "+args) }
			if slices.ContainsFunc(s.list(claudeSettings, "permissions.ask"), covers) != asks {
				t.Errorf("%s(cymbal %s): want asks = %v", tool, args, asks)
			}
		}
	}
}

func TestUpgradingNarrowsAnEarlierGrant(t *testing.T) {
	for _, archive := range []string{"e9b9a93/claude-code-user", "e99d040/claude-code-local", "e99d040/claude-code-project"} {
		for _, hasReceipt := range []bool{true, false} {
			r := loadRelease(t, "testdata/releases/"+archive+".txtar")
			if !hasReceipt {
				r.loseReceipt()
			}
			r.has(r.doctor(), "failure claude-code", "an earlier --allow")
			r.has(said(r.install(r.host)), "now cover only")
			r.has(r.doctor(), "!failure")
			r.has(r.read(r.files[0]), "Bash(cymbal show *)", "Bash(cymbal *--db*)", "!refs", "!trace", "!sandbox")
			r.uninstall(r.host)
			r.has(r.snapshot()[r.files[0]], "!cymbal")
		}
	}
}

// cymbal's own uninstaller takes our hooks, and leaves the rules.
func TestAnEarlierGrantWithoutItsHooksIsStillTooWide(t *testing.T) {
	r := loadRelease(t, "testdata/releases/e99d040/claude-code-user.txtar")
	r.rewrite(claudeSettings, func(hooks map[string]any) { clear(hooks) })
	r.has(r.doctor(), "failure claude-code (user): the rules from an earlier --allow")
	r.install(r.host)
	r.has(r.doctor(), "!failure")
}

func TestAMatcherWithoutBashLeavesTheGrantUnguarded(t *testing.T) {
	for matcher, want := range map[string]string{"Grep|Read": "", "Bash|Read": "!", "*": "!", "": "!"} {
		s := newSandbox(t, nil)
		s.opts.Allow = true
		s.install("claude-code")
		s.edit(claudeSettings, "Bash|Grep|Glob|Read|PowerShell", matcher)
		s.has(s.doctor(), want+"doesn't run before Bash")
	}
}

func TestTheUsersOwnRulesAreNotNarrowed(t *testing.T) {
	s := newSandbox(t, tree{claudeSettings: `{"permissions": {"allow": ["Bash(cymbal show *)", "Bash(cymbal refs *)"]}}`})
	s.install("claude-code")
	s.install("claude-code")
	s.has(s.read(claudeSettings), "cymbal refs", "!ask")
}

func TestTheUsersCopyOfOurRulesStaysTheirs(t *testing.T) {
	rules, _ := json.Marshal(hostconfig.AllowRules())
	s := newSandbox(t, tree{claudeSettings: `{"permissions": {"allow": ` + string(rules) + `}}`})
	before := s.snapshot()
	s.opts.Allow = true
	s.install("claude-code")
	s.edit(claudeSettings, `"Bash(cymbal *--db*)", `, "")
	s.install("claude-code")
	s.uninstall("claude-code")
	s.is(before)
}

func TestAllowInClaudeCodesSandbox(t *testing.T) {
	needsUnix(t)
	s := newSandbox(t, tree{claudeSettings: `{"sandbox": {"enabled": true}}`})
	before := s.snapshot()
	s.has(said(s.install("claude-code")), "in Claude Code's sandbox")
	s.opts.Allow = true
	s.has(said(s.at(Project).install("claude-code")), "in Claude Code's sandbox")
	s.has(s.read("p/.claude/settings.json"), "!sandbox")
	s.install("claude-code")
	t.Setenv("CYMBAL_CACHE_DIR", s.path("moved"))
	s.has(said(s.install("claude-code"))+s.doctor(), "!sandbox")
	if got := s.list(claudeSettings, "sandbox.filesystem.allowWrite"); !slices.Equal(got, []string{s.path("moved/cymbal/repos")}) {
		t.Errorf("got %q", got)
	}
	s.uninstallAll()
	s.is(before)
}

func TestHostsThatGetNoGrantSaySo(t *testing.T) {
	for host, allowed := range map[string]tree{
		"gemini":  {"home/.gemini/policies/mine.toml": "[[rule]]\ncommandPrefix = 'cymbal'"},
		"kilo":    {"p/kilo.json": `{"permission": {"bash": {"cymbal *": "allow"}}}`},
		"qwen":    {"p/.qwen/settings.json": `{"permissions": {"allow": ["Bash(cymbal *)"]}}`},
		"copilot": {"home/.copilot/permissions-config.json": `{"locations": {"/p": {"tool_approvals": ["cymbal"]}}}`},
	} {
		s := newSandbox(t, tree{"home/.qwen/settings.json": `{"permissions": {"allow": ["Bash(cymbal-hook *)"]}}`})
		s.opts.Allow = true
		s.has(said(s.install(host)), "asks before each")
		s.has(s.doctor(), "asks before each")
		s.write(allowed)
		s.has(s.doctor(), "!asks before each")
	}
}

// They may be the earlier grant to the letter, but no install of ours has been here.
func TestAFirstInstallNarrowsNothing(t *testing.T) {
	rules, _ := json.Marshal(loadRelease(t, "testdata/releases/e99d040/claude-code-user.txtar").list(claudeSettings, "permissions.allow"))
	s := newSandbox(t, tree{claudeSettings: `{"permissions": {"allow": ` + string(rules) + `}}`})
	before := s.snapshot()
	s.install("claude-code")
	s.uninstall("claude-code")
	s.is(before)
}

func TestAListedFolderMustExist(t *testing.T) {
	s := newSandbox(t, nil)
	s.opts.Allow = true
	s.install("codex")
	s.must(os.Remove(hostconfig.Indexes()))
	s.has(s.doctor(), "in Codex's sandbox", "make this folder")
	s.has(said(s.install("codex")), "!sandbox")
}
