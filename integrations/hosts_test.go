package integrations

import (
	"runtime"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// Each row also shows that installing twice is installing once, and that
// uninstalling leaves no trace.
func TestWhatIsWrittenWhere(t *testing.T) {
	needsUnix(t)
	tests := []struct {
		host  string
		scope Scope
		rules bool
		env   string // a variable that is set to the sandbox's x/
		files tree
		want  string
	}{
		{host: "claude-code", want: "home/.claude/settings.json"},
		{host: "claude-code", env: "CLAUDE_CONFIG_DIR", want: "x/settings.json"},
		{host: "claude-code", scope: Project, want: "p/.claude/settings.json"},
		{host: "claude-code", scope: Local, want: "p/.claude/settings.local.json"},
		{host: "claude-code", files: tree{"home/.claude/settings.json": ""}, want: "home/.claude/settings.json"},
		{host: "opencode", want: "home/.config/opencode/plugins/cymbal-opencode.js"},
		{host: "opencode", env: "XDG_CONFIG_HOME", want: "x/opencode/plugins/cymbal-opencode.js"},
		{host: "opencode", env: "OPENCODE_CONFIG_DIR", want: "x/plugins/cymbal-opencode.js"},
		{host: "opencode", scope: Project, want: "p/.opencode/plugins/cymbal-opencode.js"},
		{host: "cursor", want: "home/.cursor/hooks.json"},
		{host: "cursor", scope: Project, files: tree{"p/.cursor/hooks.json": `{"hooks": {}}`}, want: "p/.cursor/hooks.json"},
		{host: "cursor", rules: true, want: "p/.cursor/rules/cymbal.mdc"},
		{host: "cursor", rules: true, scope: User, want: "home/.cursor/rules/cymbal.mdc"},
		{host: "codex", want: "home/.codex/hooks.json"},
		{host: "codex", env: "CODEX_HOME", want: "x/hooks.json"},
		{host: "codex", scope: Project, want: "p/.codex/hooks.json"},
		{host: "gemini", files: tree{"home/.gemini/settings.json": `{"hooks": {"enabled": true, "disabled": ["x"]}}`}, want: "home/.gemini/settings.json"},
		{host: "gemini", env: "GEMINI_CLI_HOME", want: "x/.gemini/settings.json"},
		{host: "gemini", scope: Project, want: "p/.gemini/settings.json"},
		{host: "copilot", want: "home/.copilot/hooks/cymbal-hook.json"},
		{host: "copilot", env: "COPILOT_HOME", want: "x/hooks/cymbal-hook.json"},
		{host: "copilot", scope: Project, want: "p/.github/hooks/cymbal-hook.json"},
		{host: "qwen", files: tree{"home/.qwen/settings.json": "// mine\n{}"}, want: "home/.qwen/settings.json"},
		{host: "qwen", env: "QWEN_HOME", want: "x/settings.json"},
		{host: "qwen", scope: Project, want: "p/.qwen/settings.json"},
		{host: "kilo", want: "home/.config/kilo/plugins/cymbal-kilo.js"},
		{host: "kilo", env: "KILO_CONFIG_DIR", want: "x/plugins/cymbal-kilo.js"},
		{host: "kilo", scope: Project, want: "p/.kilo/plugins/cymbal-kilo.js"},
		{host: "pi", want: "home/.pi/agent/extensions/cymbal-pi.js"},
		{host: "pi", env: "PI_CODING_AGENT_DIR", want: "x/extensions/cymbal-pi.js"},
		{host: "pi", scope: Project, want: "p/.pi/extensions/cymbal-pi.js"},
		{host: "devin", want: "p/.devin/hooks.v1.json p/.devin/rules/cymbal.md"},
		{host: "devin", files: tree{"p/.devin/hooks.v1.json": `{"Stop": []}`, "p/.windsurfrules": "mine"}, want: "p/.devin/hooks.v1.json p/.windsurfrules"},
		{host: "devin", scope: User, want: "home/.config/devin/config.json home/.config/devin/AGENTS.md"},
		{host: "windsurf", want: "p/.windsurf/rules/cymbal.md"},
		{host: "windsurf", files: tree{"p/.devin/rules/": ""}, want: "p/.devin/rules/cymbal.md"},
		{host: "windsurf", files: tree{"p/.windsurfrules": "mine"}, want: "p/.windsurfrules"},
		{host: "windsurf", scope: User, want: "home/.codeium/windsurf/memories/global_rules.md"},
		{host: "aider", want: "p/.aider.cymbal.md p/.aider.conf.yml"},
		{host: "aider", files: tree{"home/.aider.conf.yml": "read: mine.md"}, want: "p/.aider.cymbal.md p/.aider.conf.yml"},
		{host: "aider", scope: User, want: "home/.aider.cymbal.md home/.aider.conf.yml"},
		{host: "cline", want: "p/.clinerules/hooks/PreToolUse p/.clinerules/cymbal.md"},
		{host: "cline", files: tree{"p/.clinerules": "mine", "p/.cline/hooks/PreToolUse": "mine"}, want: "p/.cline/hooks/PreToolUse.sh p/.clinerules"},
		{host: "cline", files: tree{"p/.clinerules/hooks/PreToolUse": "mine"}, want: "p/.clinerules/hooks/PreToolUse.sh p/.clinerules/cymbal.md"},
		{host: "cline", rules: true, want: "p/.clinerules/cymbal.md"},
		{host: "cline", scope: User, env: "CLINE_DIR", want: "home/Documents/Cline/Hooks/PreToolUse x/rules/cymbal.md"},
		{host: "continue", want: "p/.continue/rules/cymbal.md"},
		{host: "continue", scope: User, env: "CONTINUE_GLOBAL_DIR", want: "x/rules/cymbal.md"},
		{host: "roo", want: "p/.roo/rules/cymbal.md"},
		{host: "roo", files: tree{"p/.roorules": "mine", "p/.clinerules": "mine", "p/.roo/rules/": ""}, want: "p/.roorules"},
		{host: "roo", files: tree{"p/.roorules": "\n", "p/.clinerules": "mine"}, want: "p/.clinerules"},
		{host: "roo", files: tree{"p/.roorules": "mine", "home/.roo/rules/a/b.md": "mine"}, want: "p/.roo/rules/cymbal.md"},
		{host: "zed", want: "p/AGENTS.md"},
		{host: "zed", files: tree{"p/CLAUDE.md": "mine", "p/.clinerules/": ""}, want: "p/CLAUDE.md"},
		{host: "zed", files: tree{"p/CLAUDE.md": "mine", "p/.rules": ""}, want: "p/.rules"},
		{host: "zed", files: tree{"p/CLAUDE.md": "mine", "p/AGENTS.md": "-> CLAUDE.md"}, want: "p/AGENTS.md"},
		{host: "zed", scope: User, want: "home/.config/zed/AGENTS.md"},
		{host: "agents-md", want: "p/AGENTS.md"},
		{host: "agents-md", files: tree{"p/AGENTS.md": "-> docs/new.md"}, want: "p/AGENTS.md"},
		{host: "agents-md", files: tree{"p/CLAUDE.md": "mine", "p/.rules": "mine"}, want: "p/AGENTS.md"},
	}
	for _, tt := range tests {
		t.Run(tt.host, func(t *testing.T) {
			if runtime.GOOS == "windows" {
				tt.want = strings.NewReplacer("PreToolUse.sh", "PreToolUse.ps1", "PreToolUse", "PreToolUse.ps1",
					".config/devin", "AppData/Roaming/devin", ".config/zed", "AppData/Roaming/Zed").Replace(tt.want)
			}
			s := newSandbox(t, tt.files).at(tt.scope)
			if s.opts.Rules = tt.rules; tt.env != "" {
				t.Setenv(tt.env, s.path("x"))
			}
			before := s.snapshot()

			s.opts.DryRun = true
			planned := s.changed(s.install(tt.host))
			s.is(before)

			s.opts.DryRun = false
			results := s.install(tt.host)
			if got := s.changed(results); got != tt.want || planned != tt.want {
				t.Fatalf("wrote %q after planning %q, want %q", got, planned, tt.want)
			}
			if results[0].Scope == Project {
				s.has(s.read(strings.Fields(tt.want)[0]), "!my bin")
			}
			once := s.snapshot()
			if again := s.changed(s.install(tt.host)); again != "" {
				t.Errorf("a second install changed %s", again)
			}
			s.is(once)
			s.uninstall(tt.host)
			s.is(before)
		})
	}
}

func TestContents(t *testing.T) {
	needsUnix(t)
	s := newSandbox(t, nil).at(User)
	s.install("claude-code", "codex", "gemini", "cursor", "copilot", "opencode", "aider", "continue")
	program := `'` + s.opts.Program + `' `
	for name, wants := range map[string][]string{
		".claude/settings.json": {
			`"matcher": "Bash|Grep|Glob|Read|PowerShell"`, `"SubagentStart"`, `"marker": "cymbal-hook"`, `"timeout": 5` + "\n", "!permissions",
			program + "nudge --format=claude-code --live || test -x " + program + "|| cymbal-hook nudge --format=claude-code --live || true; } 2>/dev/null",
			program + "remind --format=claude-code --live --update=if-stale || ",
		},
		".codex/hooks.json":                           {`"matcher": "Bash"`, "--format=codex"},
		".gemini/settings.json":                       {`"AfterTool"`, `"timeout": 5000`},
		".cursor/hooks.json":                          {`"version": 1`, `"matcher": "^(Shell|Grep|Read)$"`, "!failClosed"},
		".copilot/hooks/cymbal-hook.json":             {`"version": 1`, `"bash": "{ ` + program, `"powershell": "foreach ($hook in '` + s.opts.Program, `"timeoutSec": 5`},
		".config/opencode/plugins/cymbal-opencode.js": {`const program = "` + s.opts.Program + `";`},
		".aider.conf.yml":                             {"read:\n  - ~/.aider.cymbal.md\n"},
		".continue/rules/cymbal.md":                   {"---\nname: cymbal\nalwaysApply: true\n---\n"},
	} {
		s.has(s.read("home/"+name), wants...)
	}
}

func TestTemporaryBuildGetsTheBareName(t *testing.T) {
	needsUnix(t)
	s := newSandbox(t, nil)
	s.opts.Program = s.path("go-build123/b001/exe/cymbal-hook")
	s.has(said(s.install("codex")), "warning", "go install", "trust them", "install cymbal")
	s.has(s.read("home/.codex/hooks.json"), `{ cymbal-hook nudge`, "!go-build")
}

func TestDetection(t *testing.T) {
	s := newSandbox(t, tree{"home/.codex/": "", "home/.roo/": "", "p/.roorules": "mine", "p/.claude/": "", "p/.opencode/": "", "p/.clinerules/": ""})
	t.Setenv("CLAUDE_CONFIG_DIR", s.path("p/.claude")) // as the project's direnv might
	if got := s.changed(s.install()); got != "home/.codex/hooks.json p/.roorules" {
		t.Errorf("in a repository: %s", got)
	}
	s = newSandbox(t, tree{"home/.codex/": "", "home/.continue/": ""})
	s.opts.Dir = s.path("home")
	if got := s.changed(s.install()); got != "home/.codex/hooks.json" {
		t.Errorf("outside a repository: %s", got)
	}
}

func TestAntigravityIsNotGemini(t *testing.T) {
	for files, want := range map[*tree]string{
		{"home/.gemini/": ""}:                                                 "home/.gemini/settings.json home/.qwen/settings.json",
		{"home/.gemini/antigravity-cli/": ""}:                                 "home/.qwen/settings.json",
		{"home/.gemini/config/": ""}:                                          "home/.qwen/settings.json",
		{"home/.gemini/antigravity/": "", "home/.gemini/settings.json": "{}"}: "home/.gemini/settings.json home/.qwen/settings.json",
	} {
		s := newSandbox(t, *files)
		s.write(tree{"home/.qwen/": ""})
		s.opts.Allow = true // Neither takes a grant, which is no error.
		if got := s.changed(s.install()); got != want {
			t.Errorf("%v: got %s", *files, got)
		}
	}
}

func TestTheHomeIsNoProject(t *testing.T) {
	s := newSandbox(t, tree{"home/.git/": "", "home/code/tool/": ""}).at(Project)
	s.opts.Dir = s.path("home/code/tool")
	if got := s.changed(s.install("claude-code")); got != "home/code/tool/.claude/settings.json" {
		t.Errorf("below the home: %s", got)
	}
	s.opts.Dir = s.path("home")
	before := s.snapshot()
	if results, _ := Install(s.opts, "claude-code"); results[0].Err == nil {
		t.Error("in the home, project scope was accepted")
	}
	s.is(before)

	s.at(User).install("claude-code", "aider")
	before = s.snapshot()
	_, _ = Uninstall(s.opts, "claude-code", "aider") // Both are refused.
	s.uninstallAll()
	s.is(before)
}

func TestStepsBeforeCymbalIsThere(t *testing.T) {
	s := newSandbox(t, nil)
	s.has(said(s.install("opencode")), "install cymbal", "start a new session", "!cymbal index", "!silent")
	s.has(said(s.install("opencode")), "!start a new session")
	if findings, _ := Doctor(s.opts); findings[0].Level != Warning {
		t.Errorf("got %+v", findings[0])
	}
}

func TestBadRequests(t *testing.T) {
	tests := []struct {
		opts       Options
		host, want string
	}{
		{Options{}, "", "no agent was detected; name one of: claude-code, opencode"},
		{Options{}, "vim", `unknown host "vim"; the hosts are: claude-code, opencode`},
		{Options{Scope: "global"}, "zed", "the scopes are: user, project, local"},
		{Options{Scope: Local}, "codex", "only claude-code has a local scope"},
		{Options{Scope: User}, "roo", "no user scope, because a file in ~/.roo/rules would hide"},
		{Options{Scope: User}, "agents-md", "no user scope, because"},
		{Options{Rules: true}, "codex", "install agents-md"},
	}
	for _, tt := range tests {
		s := newSandbox(t, nil)
		before := s.snapshot()
		tt.opts.Dir = s.opts.Dir
		results, err := Install(tt.opts, strings.Fields(tt.host)...)
		if err == nil {
			err = results[0].Err
		}
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%+v: got %v", tt, err)
		}
		s.is(before)
	}
}

// Devin reads both hosts' rules, so they must share one file in whichever order they come.
func TestDevinAndWindsurfShareThePrimer(t *testing.T) {
	for _, order := range [][]string{{"windsurf", "devin"}, {"devin", "windsurf"}} {
		s := newSandbox(t, nil)
		before := s.snapshot()
		s.install(order[0])
		s.install(order[1])
		if disk.IsFile(s.path("p/.windsurf/rules/cymbal.md")) == disk.IsFile(s.path("p/.devin/rules/cymbal.md")) {
			t.Errorf("%v: want one rules file, got %v", order, s.snapshot())
		}
		s.uninstall(order...)
		s.is(before)
	}
}
