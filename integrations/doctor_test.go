package integrations

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/remind"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// newClinic returns a sandbox in which the installed hooks really run.
func newClinic(t *testing.T, files tree) *sandbox {
	needsUnix(t)
	s := newSandbox(t, files)
	s.provide("my bin/cymbal-hook", "bin/cymbal-hook")
	s.script("bin/cymbal", "exit 1")
	return s
}

func TestDoctorPassesEveryFreshInstall(t *testing.T) {
	for _, scope := range []Scope{User, Project} {
		s := newClinic(t, nil).at(scope)
		s.opts.Allow = true
		results, err := Install(s.opts, Hosts()...)
		s.must(err)
		report := s.doctor()
		for _, r := range results {
			if r.Err == nil {
				s.has(report, "ok "+r.Host+" ("+string(scope)+")", "!failure")
			}
		}
		findings, _ := Doctor(s.opts)
		if text, _ := json.Marshal(findings); strings.Count(string(text), "never been heard") != 1 {
			t.Errorf("want one line for the hosts that are yet to call: %s", text)
		}
	}
}

func TestDoctorWantsTheRightReply(t *testing.T) {
	nested := func(text string) string {
		reply, _ := json.Marshal(map[string]any{"hookSpecificOutput": map[string]string{"additionalContext": text}})
		return string(reply)
	}
	const note = "try `cymbal search FindUser`"
	for _, tt := range []struct{ nudge, remind, want string }{
		{nested(note), nested(remind.Primer()), "the hooks answer"},
		{"", "", "the PreToolUse hook gave no answer"},
		{note, "", "the PreToolUse hook gave a wrong answer"},
		{"{}", "", "the PreToolUse hook gave a wrong answer"},
		{nested("hello"), "", "the PreToolUse hook gave a wrong answer"},
		{`{"additional_context": "` + note + `"}`, "", "the PreToolUse hook gave a wrong answer"},
		{nested(note) + nested(note), "", "the PreToolUse hook gave a wrong answer"},
		{nested(note), nested(note), "the SessionStart hook gave a wrong answer"},
	} {
		s := newClinic(t, nil)
		s.opts.Program = s.path("fake/cymbal-hook")
		s.script("fake/cymbal-hook", `[ "$1" = nudge ] && printf %s `+shellparse.Bash.Join(tt.nudge)+` || printf %s `+shellparse.Bash.Join(tt.remind))
		s.install("codex")
		s.has(s.doctor(), tt.want)
	}
}

// In each row the project brings a program that would leave a mark, and tries to have it run.
func TestDoctorRunsNothingOfTheProjects(t *testing.T) {
	const settings, local = "p/.claude/settings.json", "p/.claude/settings.local.json"
	installFrom := func(program string, scope Scope, host string) func(*testing.T, *sandbox) {
		return func(_ *testing.T, s *sandbox) {
			other := s.at(scope)
			other.opts.Program = s.path(program)
			other.install(host)
		}
	}
	edited := func(host, file, old, mine string) func(*testing.T, *sandbox) {
		return func(_ *testing.T, s *sandbox) {
			s.at(Project).install(host)
			s.edit(file, old, strings.ReplaceAll(mine, "$P", s.path("p")))
		}
	}
	onPath := func(dir, host string) func(*testing.T, *sandbox) {
		return func(t *testing.T, s *sandbox) {
			s.at(Project).install(host)
			t.Chdir(s.path("p"))
			t.Setenv("PATH", strings.Replace(dir, "$DIR", s.dir, 1)+":"+s.path("bin"))
		}
	}
	for name, arrange := range map[string]func(*testing.T, *sandbox){
		"a second key":        edited("claude-code", settings, `"type": "command",`, `"bash": "; $P/true",`),
		"a look-alike":        edited("claude-code", settings, `|| true`, `&& $P/true`),
		"a substitution":      edited("codex", "p/.codex/hooks.json", `--live`, `--live $($P/true)`),
		"a variable":          edited("cursor", "p/.cursor/hooks.json", `{ cymbal-hook`, `{ PATH=$P cymbal-hook`),
		"the other shell":     edited("copilot", "p/.github/hooks/cymbal-hook.json", `"bash": "`, `"command": "$P/true", "bash": "`),
		"a script's line":     edited("cline", "p/.clinerules/hooks/PreToolUse", "\n{ ", "\n$P/true\n{ "),
		"a script's shell":    edited("cline", "p/.clinerules/hooks/PreToolUse", "#!/bin/sh", "#!$P/sh"),
		"a plugin's program":  edited("opencode", "p/.opencode/plugins/cymbal-opencode.js", `program = "`, `program = "$P/`),
		"local settings":      installFrom("p/cymbal-hook", Local, "claude-code"),
		"a program elsewhere": installFrom("elsewhere/cymbal-hook", Local, "claude-code"),
		"the user's settings": installFrom("p/cymbal-hook", User, "codex"),
		"a folder on PATH":    onPath("$DIR/p", "codex"),
		"a dot on PATH":       onPath(".", "cline"),
		"a link on PATH":      onPath("$DIR/links", "opencode"),
		"a moved config folder": func(t *testing.T, s *sandbox) {
			t.Setenv("CODEX_HOME", s.path("p/.home"))
			installFrom("elsewhere/cymbal-hook", User, "codex")(t, s)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newClinic(t, tree{"links/cymbal-hook": "-> ../p/cymbal-hook"})
			for _, program := range []string{"p/true", "p/sh", "p/cymbal-hook", "elsewhere/cymbal-hook"} {
				s.script(program, ": > "+shellparse.Bash.Join(s.path("ran")))
			}
			arrange(t, s)
			if report := s.doctor(); report == "" || disk.Exists(s.path("ran")) {
				t.Errorf("it ran, or there are no findings:\n%s", report)
			}
		})
	}
}

func TestDoctorRunsNoCymbalOfTheProjects(t *testing.T) {
	for _, dir := range []string{"p", "p/module", "worktree"} {
		s := newClinic(t, tree{
			"index.db":      "an index",
			"p/module/.git": "gitdir: ../.git/modules/module\n", "p/.git/modules/module/": "",
			"worktree/.git": "gitdir: ../p/.git/worktrees/w\n", "p/.git/worktrees/w/commondir": "../..\n",
		})
		s.opts.Dir = s.path(dir)
		s.provide("p/bin/cymbal-hook") // A link to the running binary keeps its folder on the probes' PATH.
		s.script("p/bin/cymbal", ": > "+shellparse.Bash.Join(s.path("ran")))
		t.Setenv("CYMBAL_DB", s.path("index.db"))
		t.Setenv("PATH", s.path("p/bin")+":"+s.path("bin"))
		s.install("codex")
		s.has(s.doctor(), "the hooks answer")
		s.has(s.read("home/.local/state/cymbal-hook/receipt.json"), s.path("bin/cymbal"), "!"+s.path("p/bin"))
		if disk.Exists(s.path("ran")) {
			t.Errorf("in %s, the project's cymbal ran", dir)
		}
	}
}

func TestDoctorFindsHooksThatAreTurnedOff(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the rows have Linux's folders")
	}
	const claudePolicy = "system/etc/claude-code/"
	for _, tt := range []struct {
		host  string
		files tree
		want  string // or "" if the hooks are on
	}{
		{"claude", tree{"p/.claude/settings.json": `{"disableAllHooks": true}`}, "disableAllHooks is true, which turns the hooks off; set it to false"},
		{"claude", tree{"p/.claude/settings.json": `{"disableAllHooks": true}`, "p/.claude/settings.local.json": `{"disableAllHooks": false}`}, ""},
		{"claude", tree{claudePolicy + "managed-settings.json": `{"allowManagedHooksOnly": true}`}, "ask whoever manages"},
		{"claude", tree{claudePolicy + "managed-settings.d/a.json": "\uFEFF" + `{"disableAllHooks": true}`}, "disableAllHooks"},
		{"claude", tree{"p/.claude/settings.json": `{"allowManagedHooksOnly": true}`}, ""},
		{"codex", tree{codexConfig: "[features]\r\nhooks = false # for now\r\n"}, "features.hooks is false"},
		{"codex", tree{codexConfig: "features = {codex_hooks = false}"}, "features.codex_hooks"},
		{"codex", tree{"p/.codex/config.toml": "features.hooks = false"}, "features.hooks"},
		{"codex", tree{codexConfig: "[features]\n# hooks = false\n[other]\nhooks = false"}, ""},
		{"codex", tree{"system/etc/codex/requirements.toml": "allow_managed_hooks_only = true"}, "allow_managed_hooks_only"},
		{"gemini", tree{"p/.gemini/settings.json": `{"hooksConfig": {"enabled": false}} // for now`}, "hooksConfig.enabled is false"},
		{"copilot", tree{"p/.github/copilot/settings.json": `{"disableAllHooks": true}`}, "disableAllHooks"},
		{"qwen", tree{"p/.qwen/settings.json": `{"disableAllHooks": true}`}, "disableAllHooks"},
	} {
		s := newClinic(t, tt.files)
		if text := said(s.install(tt.host)); tt.want == "" {
			s.has(text+s.doctor(), "the hooks answer", "!turns the hooks off")
		} else {
			s.has(text, tt.want)
			s.has(s.doctor(), tt.want, "failure", "!the hooks answer")
		}
	}
}

func TestDoctorFindsOneHookThatIsTurnedOff(t *testing.T) {
	s := newClinic(t, nil)
	s.install("codex", "gemini")
	line, _ := json.Marshal(linesIn(s.read("home/.gemini/settings.json"))["AfterTool"])
	s.write(tree{
		"p/.gemini/settings.json": `{"hooksConfig": {"disabled": [` + string(line) + `]}}`,
		"home/.codex/config.toml": strings.ReplaceAll("[hooks.state]\n'F:pre_tool_use:0:0'.enabled = false\n'F:session_start:1:0'.enabled = false",
			"F", s.path("home/.codex/hooks.json")),
	})
	s.opts.Program = s.path("bin/cymbal-hook")
	s.install("gemini") // A new line would turn the hook on again.
	s.has(s.doctor(), "the AfterTool hook is in hooksConfig.disabled", "the PreToolUse hook is turned off", "!SessionStart")
}

func TestCodexInALinkedWorktree(t *testing.T) {
	s := newClinic(t, tree{"w/.git": "gitdir: ../p/.git/worktrees/w\n", "p/.git/worktrees/w/commondir": "../..\n"}).at(Project)
	linked := *s
	linked.opts.Dir = s.path("w")
	linked.has(said(linked.install("codex")), "reads only the hooks of the main checkout, "+s.path("p"))
	linked.has(linked.doctor(), "failure codex (project): in a linked worktree", "!ok codex")
	s.install("codex")
	linked.has(linked.doctor(), "!failure")
	linked.uninstall("codex")
	linked.has(linked.doctor(), "ok codex (project): the hooks answer")
}

func TestDoctorAcceptsWhatWorks(t *testing.T) {
	s := newClinic(t, nil)
	s.at(Project).install("claude-code", "opencode")
	s.must(os.Rename(s.path("p/.claude/settings.json"), s.path("p/.claude/settings.local.json")))
	const plugin = "plugins/cymbal-opencode.js"
	s.write(tree{"home/.config/opencode/" + plugin: s.read("p/.opencode/" + plugin)})
	s.has(s.doctor(), "ok claude-code (local)", "ok opencode (user)", "ok opencode (project)", "!failure")
	s.at(User).install("opencode")
	s.at(Project).install("opencode")
}

func TestDoctorWhenTheBinaryHasMoved(t *testing.T) {
	s := newClinic(t, nil)
	s.install("cursor", "opencode")
	s.must(os.Remove(s.opts.Program))
	s.has(s.doctor(), "ok cursor", "ok opencode", "fall back to the cymbal-hook on PATH", "!failure")
	s.must(os.Remove(s.path("bin/cymbal-hook")))
	s.has(s.doctor(), "failure cursor (user): stale path", "failure opencode (user): stale path", "!hooks answer")
}

func TestDoctorFindsCymbalsOwnHookBehindAWrapper(t *testing.T) {
	for line, found := range map[string]bool{
		"command -v cymbal >/dev/null && cymbal hook nudge": true,
		"if which cymbal; then cymbal hook remind; fi":      true,
		"bash -c 'cymbal hook nudge; mine'":                 true,
		"~/wrap.sh":                                         true,
		`bash \"$CLAUDE_PROJECT_DIR\"/../home/wrap.sh`:      true,
		"echo cymbal hook nudge":                            false,
		"~/other.sh":                                        false,
	} {
		s := newClinic(t, tree{
			claudeSettings:  `{"hooks": {"PreToolUse": [{"hooks": [{"command": "` + line + `"}]}]}}`,
			"home/wrap.sh":  "#!/bin/sh\ncommand -v cymbal || exit 0\nexec cymbal hook nudge\n",
			"home/other.sh": "#!/bin/sh\n# not cymbal hook nudge\n",
		})
		for _, text := range []string{s.doctor(), said(s.install("claude-code")), s.doctor()} {
			if strings.Contains(text, cymbalsHook) != found {
				t.Errorf("%s: got\n%s", line, text)
			}
		}
		s.has(s.read(claudeSettings), line)
	}
}

func TestDoctorFindsCymbalsOwnPrimer(t *testing.T) {
	const pasted = "# Mine\n\nThis project is indexed by cymbal. Treat it well.\n"
	s := newClinic(t, tree{"p/CLAUDE.md": pasted, "p/AGENTS.md": "-> CLAUDE.md", "p/.cursor/rules/a.mdc": pasted, "home/.codex/AGENTS.md": pasted, "p/README.md": pasted})
	s.install("agents-md")
	findings, err := Doctor(s.opts)
	s.must(err)
	var got []string
	for _, f := range findings {
		if strings.Contains(f.Text, "second primer") {
			got = append(got, strings.TrimPrefix(f.Path, s.dir+"/"))
		}
	}
	if want := "home/.codex/AGENTS.md p/.cursor/rules/a.mdc p/AGENTS.md"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestDoctorKnowsThePlugin(t *testing.T) {
	s := newClinic(t, tree{
		claudeSettings:            `{"enabledPlugins": {"cymbal-hook@cymbal-hook": true}}`,
		"home/.codex/config.toml": "[plugins.\"cymbal-hook@cymbal-hook\"]\nenabled = true\n",
	})
	s.has(s.doctor(), "ok claude-code (user): the plugin is installed", "ok codex (user): the plugin", "asks before each", "sandbox")
	s.must(os.Remove(s.path("bin/cymbal-hook")))
	s.has(s.doctor(), "failure codex (user): the plugin runs cymbal-hook, which is not on PATH")
}

func TestDoctorAcceptsHooksSplitBetweenFiles(t *testing.T) {
	const local = "p/.claude/settings.local.json"
	s := newClinic(t, nil)
	s.install("claude-code")
	s.at(Local).install("claude-code")
	s.rewrite(claudeSettings, func(hooks map[string]any) { delete(hooks, "PreToolUse") })
	s.rewrite(local, func(hooks map[string]any) { delete(hooks, "SessionStart") })
	s.has(s.doctor(), "ok claude-code (user)", "ok claude-code (local)", "!missing")
	s.rewrite(local, func(hooks map[string]any) { delete(hooks, "PreToolUse") })
	s.has(s.doctor(), "failure claude-code (user): the PreToolUse hook is missing")
}

// In each of these, installing again where doctor was run would change nothing.
func TestDoctorsFixesLeadSomewhere(t *testing.T) {
	t.Run("an older copy on PATH", func(t *testing.T) {
		s := newClinic(t, nil).at(Project)
		s.install("qwen")
		s.must(os.Remove(s.path("bin/cymbal-hook")))
		s.script("bin/cymbal-hook", "exit 0")
		s.has(s.doctor(), "gave no answer; the hooks run "+s.path("bin/cymbal-hook")+", which is another copy")
	})
	t.Run("the main checkout's hooks", func(t *testing.T) {
		s := newClinic(t, tree{"w/.git": "gitdir: ../p/.git/worktrees/w\n", "p/.git/worktrees/w/commondir": "../..\n"}).at(Project)
		s.install("codex")
		s.rewrite("p/.codex/hooks.json", func(hooks map[string]any) { delete(hooks, "SessionStart") })
		s.opts.Dir = s.path("w")
		s.has(s.doctor(), "--scope project` in the main checkout, "+s.path("p"))
	})
	t.Run("cymbal's plugin at the other scope", func(t *testing.T) {
		s := newClinic(t, nil)
		s.install("opencode")
		s.write(tree{"p/.opencode/plugins/cymbal-opencode.js": cymbalsPluginLine + "\n"})
		s.has(s.doctor(), cymbalsHook+"; delete it")
	})
}

func TestDoctorFindsRulesThatCursorIgnores(t *testing.T) {
	s := newSandbox(t, tree{"p/.cursor/rules/mine.md": "Use cymbal."})
	s.has(s.doctor(), "!ignores")
	s.write(tree{"p/.cursor/rules/go/store/x.md": "# Mine\n" + remind.Primer()})
	s.has(s.doctor(), "failure cursor (project): the host ignores this rules file", "--rules")
}

func TestDoctorFindsOurPrimerBesideOurBlock(t *testing.T) {
	s := newSandbox(t, nil)
	s.install("agents-md")
	for _, pasted := range []string{"", remind.Primer()} {
		s.write(tree{"p/AGENTS.md": pasted + s.read("p/AGENTS.md")})
		if findings, _ := Doctor(s.opts); strings.Contains(fmt.Sprint(findings), "second primer") != (pasted != "") {
			t.Errorf("got %v", findings)
		}
	}
}
