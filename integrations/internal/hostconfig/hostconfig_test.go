package hostconfig

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

type tree map[string]string

// project writes files into home/ and the repository p/, and returns a folder of the latter.
func project(t *testing.T, files tree) string {
	dir := t.TempDir()
	for name := range strings.FieldsSeq("XDG_CONFIG_HOME CLAUDE_CONFIG_DIR CODEX_HOME GEMINI_CLI_HOME COPILOT_HOME CLINE_DIR QWEN_HOME") {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", filepath.Join(dir, "home"))
	t.Setenv("USERPROFILE", filepath.Join(dir, "home"))
	t.Setenv("CYMBAL_CACHE_DIR", filepath.Join(dir, "home", "c"))
	SystemRoot = filepath.Join(dir, "system")
	for _, files := range []tree{{"p/.git/HEAD": "", "p/sub/a": "", "home/c/cymbal/repos/a": ""}, files} {
		for name, text := range files {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	return filepath.Join(dir, "p", "sub")
}

type row struct {
	host  string
	files tree
	want  bool
}

func check(t *testing.T, f func(host, dir string) bool, rows []row) {
	t.Helper()
	for _, tt := range rows {
		if got := f(tt.host, project(t, tt.files)); got != tt.want {
			t.Errorf("%s with %.120q: got %v", tt.host, tt.files, got)
		}
	}
}

func TestHasHooks(t *testing.T) {
	const file = "p/.cursor/hooks.json"
	const entry = `{"version": 1, "hooks": {"postToolUse": [{"command": "cymbal-hook nudge --format=cursor"}]}}`
	with := func(from, to string) tree { return tree{file: strings.Replace(entry, from, to, 1)} }
	check(t, HasHooks, []row{
		{"cursor", nil, false},
		{"cursor", tree{file: entry}, true},
		{"cursor", tree{"home/.cursor/hooks.json": "\uFEFF" + entry + "// mine"}, true},
		{"cursor", with("cymbal-hook", "echo cymbal-hook"), false},
		{"cursor", with("nudge", "remind"), false},
		{"cursor", with("postToolUse", "stop"), false},
		{"cursor", with(`{"post`, `{"unknown": [], "post`), false},
		{"cursor", with(`"version": 1,`, ""), false},
		{"cursor", with("]}}", "]}"), false},
		{"codex", tree{file: entry}, false},
	})
}

func TestHasPrimer(t *testing.T) {
	const block = "# Mine\n\n<!-- cymbal-hook:begin zed -->\nMy own words.\n<!-- cymbal-hook:end -->\n"
	pasted := "# Mine\n" + remind.Primer() + "More.\n"
	check(t, HasPrimer, []row{
		{"claude-code", tree{"p/CLAUDE.md": pasted}, true},
		{"claude-code", tree{"home/.claude/CLAUDE.md": strings.ReplaceAll(pasted, "\n", "\r\n")}, true},
		{"claude-code", tree{"p/CLAUDE.md": "Use cymbal.", "p/AGENTS.md": block}, false},
		{"claude-code", tree{"p/.claude/rules/a.md": "---\npaths:\n- x\n---\n" + pasted}, false},
		{"codex", tree{"p/AGENTS.md": block}, true},
		{"codex", tree{"p/AGENTS.md": strings.Replace(block, "My own words.", "", 1)}, false},
		{"codex", tree{"p/AGENTS.md": block, "p/AGENTS.override.md": "Other."}, false},
		{"codex", tree{"p/AGENTS.md": strings.Repeat("x\n", 16<<10) + block}, false},
		{"gemini", tree{"p/AGENTS.md": block}, false},
		{"gemini", tree{"p/GEMINI.md": block}, true},
		{"qwen", tree{"home/.qwen/QWEN.md": pasted}, true},
		{"cline", tree{"p/.clinerules": block}, true},
		{"cline", tree{"home/Documents/Cline/Rules/a.md": block}, true},
		{"cursor", tree{"p/.cursor/rules/a.mdc": "---\nalwaysApply: true\n---\n" + pasted}, true},
		{"cursor", tree{"p/.cursor/rules/a.mdc": "---\nalwaysApply: false\n---\n" + pasted}, false},
		{"cursor", tree{"p/.cursor/rules/a.md": "---\nalwaysApply: true\n---\n" + pasted}, false},
		{"devin", tree{"p/.windsurf/rules/cymbal.md": "---\ntrigger: always_on\n---\n" + block}, true},
		{"devin", tree{"p/.devin/rules/cymbal.md": block}, false},
		{"unknown", tree{"p/AGENTS.md": block}, false},
	})
}

func TestEveryHostHasRulesFiles(t *testing.T) {
	s, _ := Find(project(t, tree{"p/AGENTS.md": "", "p/CLAUDE.md": "", "p/GEMINI.md": ""}))
	for _, h := range protocol.Hosts {
		if len(s.RulesFiles(h.Name)) == 0 {
			t.Errorf("%s has none", h.Name)
		}
	}
}

func TestSandboxStops(t *testing.T) {
	const codex, claude, local = "home/.codex/config.toml", "home/.claude/settings.json", "p/.claude/settings.local.json"
	const on = `{"sandbox": {"enabled": true}}`
	hasSandbox := runtime.GOOS != "windows"
	check(t, SandboxStops, []row{
		{"codex", nil, true},
		{"codex", tree{codex: "sandbox_mode = 'danger-full-access'"}, false},
		{"codex", tree{codex: "sandbox_workspace_write.writable_roots = ['~/c']"}, false},
		{"codex", tree{codex: "sandbox_mode = 'read-only'\nsandbox_workspace_write.writable_roots = ['~/c']"}, true},
		{"claude-code", nil, false},
		{"claude-code", tree{claude: on}, hasSandbox},
		{"claude-code", tree{claude: on, local: `{"sandbox": {"enabled": false}}`}, false},
		{"claude-code", tree{local: on, claude: `{"sandbox": {"filesystem": {"allowWrite": ["~/c/cymbal/repos"]}}}`}, false},
		{"claude-code", tree{local: on, claude: `{"sandbox": {"filesystem": {"allowWrite": ["~/cache"]}}}`}, hasSandbox},
		{"claude-code", tree{claude: on, local: `{"sandbox": {"excludedCommands": ["cymbal *"]}}`}, false},
		{"claude-code", tree{claude: on, local: `{"sandbox": {"excludedCommands": ["cymbal:*"]}}`}, false},
		{"claude-code", tree{claude: on, local: `{"sandbox": {"excludedCommands": ["cymbal-hook *"]}}`}, hasSandbox},
		{"gemini", nil, false},
	})
}
