package integrations

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

const claudeSettings = "home/.claude/settings.json"

func TestRefusalsLeaveEverythingAlone(t *testing.T) {
	needsUnix(t)
	tests := []struct {
		host  string
		scope Scope
		files tree
		want  string
	}{
		{"claude-code", User, tree{claudeSettings: "{\n  \"a\": }"}, "settings.json: line 2, column 8"},
		{"claude-code", User, tree{claudeSettings: `{"hooks": [1]}`}, `settings.json: line 1, column 11: "hooks" must be an object`},
		{"claude-code", User, tree{claudeSettings: `{"hooks": {"PreToolUse": [1]}}`}, `"hooks.PreToolUse.0" must be an object`},
		{"claude-code", User, tree{claudeSettings: `{"hooks": {"SessionStart": {}}}`}, `"hooks.SessionStart" must be an array`},
		{"claude-code", User, tree{claudeSettings: "\xff\xfe{\x00}\x00"}, "UTF-16"},
		{"claude-code", User, tree{claudeSettings: strings.Repeat(" ", 8<<20+1)}, "8192 KiB"},
		{"claude-code", User, tree{claudeSettings + "/": ""}, "not a regular file"},
		{"claude-code", Project, tree{"p/.claude/settings.json": "-> ../../home/x.json"}, "link out of the project"},
		{"claude-code", Project, tree{"p/.claude": "-> ../home"}, "link out of the project"},
		{"agents-md", Project, tree{"p/AGENTS.md": "-> AGENTS.md"}, "link that can't be followed"},
		{"agents-md", Project, tree{"p/AGENTS.md": "-> gone/../AGENTS.md"}, "link that can't be followed"},
		{"agents-md", Project, tree{"p/AGENTS.md": "-> .git/config"}, "link out of the project"},
		{"agents-md", Project, tree{"p/AGENTS.md": "a\n<!-- cymbal-hook:end -->\n"}, "AGENTS.md: line 2, column 1"},
		{"agents-md", Project, tree{"p/CLAUDE.md": "mine"}, "CLAUDE.md from Zed"},
		{"aider", Project, tree{"p/.aider.conf.yml": "read: [a"}, ".aider.conf.yml: line 1"},
		{"continue", Project, tree{"p/.continue/rules/cymbal.md": "mine"}, "isn't one that cymbal-hook wrote"},
		{"cline", Project, tree{"p/.clinerules/hooks/PreToolUse": "mine", "p/.clinerules/hooks/PreToolUse.sh": "mine"}, "isn't one that cymbal-hook wrote"},
		{"opencode", Project, tree{"p/.opencode/plugins/cymbal-opencode.js": "// about cymbal-hook"}, "isn't one that cymbal-hook wrote"},
		{"opencode", Project, tree{"home/.config/opencode/plugins/cymbal-opencode.js": "//" + managedLine}, "would run both"},
		{"windsurf", User, tree{"home/.codeium/windsurf/memories/global_rules.md": strings.Repeat("x", 5500)}, "reads 6000"},
	}
	for _, tt := range tests {
		t.Run(tt.host, func(t *testing.T) {
			if tt.host == "cline" { // Its script has another name on Windows.
				needsUnix(t)
			}
			s := newSandbox(t, tt.files).at(tt.scope)
			before := s.snapshot()
			results, err := Install(s.opts, tt.host, "codex")
			if err != nil || results[0].Err == nil || results[1].Err != nil || len(results[1].Changes) != 1 {
				t.Fatalf("got %+v, %v; want only the first host refused", results, err)
			}
			s.has(results[0].Err.Error(), tt.want)
			s.uninstall("codex")
			s.is(before)
			if tt.want != "would run both" {
				_, _ = Uninstall(s.opts, tt.host)
				s.is(before)
			}
		})
	}
}

func TestLinksAndModesStay(t *testing.T) {
	needsUnix(t)
	s := newSandbox(t, tree{"dotfiles/claude.json": "{}\n", claudeSettings: "-> ../../dotfiles/claude.json"})
	resolved, before := s.path("dotfiles/claude.json"), s.snapshot()
	s.must(os.Chmod(resolved, 0o640))
	s.install("claude-code")
	s.has(s.read("dotfiles/claude.json"), "PreToolUse")
	s.has(s.snapshot()[claudeSettings], "-> ")
	if info, _ := os.Stat(resolved); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	s.uninstall("claude-code")
	s.is(before)

	s.must(os.Chmod(resolved, 0o444))
	if results, _ := Install(s.opts, "claude-code"); results[0].Err == nil {
		t.Error("a read-only file was replaced")
	}
	s.is(before)
}

// rewrite saves settings as Claude Code does: reformatted, and without markers.
func (s *sandbox) rewrite(name string, change func(hooks map[string]any)) {
	var doc map[string]any
	s.must(json.Unmarshal([]byte(strings.ReplaceAll(s.read(name), `"marker": "cymbal-hook",`, "")), &doc))
	change(doc["hooks"].(map[string]any))
	text, _ := json.Marshal(doc)
	s.write(tree{name: string(text)})
}

func TestTheUsersHooksSurvive(t *testing.T) {
	needsUnix(t)
	s := newSandbox(t, nil)
	s.install("claude-code")
	s.rewrite(claudeSettings, func(hooks map[string]any) {
		group := hooks["PreToolUse"].([]any)[0].(map[string]any)
		group["hooks"] = append(group["hooks"].([]any), map[string]any{"command": "my-cymbal-hook-logger nudge"})
	})
	if changed := s.changed(s.install("claude-code")); changed != "" {
		t.Errorf("without markers, install changed %s", changed)
	}
	s.opts.Program = s.path("moved/cymbal-hook")
	s.install("claude-code")
	s.has(s.read(claudeSettings), "!my bin", "moved/cymbal-hook nudge", `","timeout":5,"type":"command"},{"command":"my-`)
	s.uninstall("claude-code")
	if got, want := s.read(claudeSettings), `{"hooks":{"PreToolUse":[{"hooks":[{"command":"my-cymbal-hook-logger nudge"}],"matcher":"Bash|Grep|Glob|Read|PowerShell"}]}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCymbalsOwnHooksAreReplaced(t *testing.T) {
	const plugin = "home/.config/opencode/plugins/cymbal-opencode.js"
	s := newSandbox(t, tree{plugin: cymbalsPluginLine + "\nold\n", claudeSettings: `{"hooks": {
		"PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "mine"}, {"command": "cymbal hook nudge --format=claude-code"}]}],
		"SessionStart": [{"hooks": [{"command": "cymbal hook remind", "marker": "cymbal-hook"}]}],
		"UserPromptSubmit": [{"hooks": [{"command": "/usr/bin/cymbal hook remind"}]}]}}`})
	before := s.snapshot()
	s.uninstall("claude-code", "opencode")
	s.is(before)
	s.install("claude-code", "opencode")
	s.has(s.read(plugin), managedLine, "!old\n")
	s.has(s.read(claudeSettings), `{"matcher": "Bash", "hooks": [{"command": "mine"}]}`, "!cymbal hook", "!UserPromptSubmit")
	if n := strings.Count(s.read(claudeSettings), "|| true"); n != 3 {
		t.Errorf("%d of our hooks, want 3", n)
	}
}

func TestAllow(t *testing.T) {
	s := newSandbox(t, tree{claudeSettings: `{"permissions": {"allow": ["Bash(cymbal show *)"]}}`})
	before := s.snapshot()
	s.has(said(s.install("claude-code")), "--allow")
	s.has(s.read(claudeSettings), "!cymbal search")
	s.opts.Allow = true
	s.has(said(s.install("claude-code")), "!--allow")
	s.opts.Allow = false
	s.install("claude-code")
	s.has(s.read(claudeSettings), `["Bash(cymbal show *)", "Bash(cymbal outline *)", "Bash(cymbal search *)"`)
	s.uninstall("claude-code")
	s.is(before)
}

func TestTeammateWithoutAReceipt(t *testing.T) {
	s := newSandbox(t, tree{"p/.roorules": "mine\n"}).at(Project)
	s.opts.Allow = true
	s.install(Hosts()...)
	s.loseReceipt()
	s.uninstallAll()
	for name, text := range s.snapshot() {
		s.has(text, "!cymbal-hook")
		// Nothing says that we made a host's settings file, so it stays.
		if mayStay := strings.HasSuffix(name, "/") || strings.HasSuffix(name, ".json") || name == "p/.roorules"; !mayStay {
			t.Errorf("left %s", name)
		}
	}
	s.has(s.read("p/.roorules"), "mine")
	if disk.Exists(s.path("p/.github/hooks/cymbal-hook.json")) {
		t.Error("left a settings file that has our name")
	}
	s.has(s.read("p/.claude/settings.json"), `"hooks": {}`, "Bash(cymbal search *)")
}

func TestReceiptVersions(t *testing.T) {
	needsUnix(t)
	const receipt = "home/.local/state/cymbal-hook/receipt.json"
	s := newSandbox(t, tree{receipt: `{"version": 2, "data": []}`})
	if _, err := Install(s.opts, "codex"); err == nil || !strings.Contains(err.Error(), "newer cymbal-hook") {
		t.Errorf("a newer receipt: %v", err)
	}
	s.write(tree{receipt: "corrupt"})
	s.install("codex")
	s.has(s.read(receipt), `{"version":1,`)

	// A receipt of version 1 must open in every later release.
	s.write(tree{receipt: `{"version":1,"data":{"folders":[` + strconv.Quote(s.path("home/.codex")) + `],"files":{` +
		strconv.Quote(s.path("home/.codex/hooks.json")) + `:{"created":"","made hooks":""}}}}`})
	s.uninstall("codex")
	if disk.Exists(s.path("home/.codex")) {
		t.Error("the folder is still there")
	}
}

func TestHostsShareABlock(t *testing.T) {
	for _, tt := range [][3]string{{"p/AGENTS.md", "agents-md", "zed"}, {"p/.clinerules", "cline", "roo"}} {
		s := newSandbox(t, tree{tt[0]: "Use cymbal.\n"})
		before := s.snapshot()
		s.install(tt[2], tt[1])
		if text := s.read(tt[0]); strings.Count(text, remind.Primer()) != 1 || !strings.Contains(text, "begin "+tt[1]+" "+tt[2]+" -->") {
			t.Fatalf("got %s", text)
		}
		s.uninstall(tt[2])
		s.has(s.read(tt[0]), "begin "+tt[1]+" -->", remind.Primer())
		s.uninstall(tt[1])
		s.is(before)
	}
}

func TestBlockFollowsTheFileThatIsRead(t *testing.T) {
	s := newSandbox(t, tree{"p/CLAUDE.md": "mine"})
	s.install("zed")
	s.write(tree{"p/AGENTS.md": "newer"})
	s.install("zed")
	s.has(s.read("p/CLAUDE.md"), "!cymbal")
	s.write(tree{"p/.rules": "newest"})
	s.uninstall("zed")
	s.has(s.read("p/AGENTS.md"), "!cymbal")
}

func TestTextAddedToOurFilesStays(t *testing.T) {
	const rule = "p/.continue/rules/cymbal.md"
	s := newSandbox(t, nil)
	s.install("continue", "aider")
	s.write(tree{rule: s.read(rule) + "mine\n", "p/.aider.conf.yml": s.read("p/.aider.conf.yml") + "  - mine.md\n"})
	s.uninstall("continue", "aider")
	s.has(s.read(rule), "alwaysApply: true\n---\nmine\n")
	s.has(s.read("p/.aider.conf.yml"), "read:\n  - mine.md\n", "!cymbal")
}

func TestUninstallWarnsOfAFileThatAiderWouldRefuse(t *testing.T) {
	s := newSandbox(t, nil)
	s.install("aider")
	s.edit("p/.aider.conf.yml", "read:", "# mine\nread:")
	s.has(said(s.uninstall("aider")), "only your comments left")
}

func TestAiderKeepsTheUsersList(t *testing.T) {
	s := newSandbox(t, tree{"home/.aider.conf.yml": "read: [~/a b.md]\n"})
	s.at(User).install("aider")
	s.has(said(s.install("aider")), "carried over")
	s.has(s.read("p/.aider.conf.yml"), "read:\n  - \"~/a b.md\"\n  - .aider.cymbal.md\n")
}

func TestUninstallNamesOtherScopes(t *testing.T) {
	s := newSandbox(t, nil)
	before := s.snapshot()
	s.at(Project).install("claude-code")
	s.at(Local).install("claude-code")
	s.has(said(s.uninstall("claude-code")), "--scope project", "--scope local")
	s.write(tree{"home/.local/state/cymbal-hook/update.json": "{}"})
	s.uninstallAll()
	s.is(before)
}

func TestInstallsAtOnce(t *testing.T) {
	s := newSandbox(t, tree{"p/AGENTS.md": "mine\n"})
	before := s.snapshot()
	for _, action := range []func(Options, ...string) ([]Result, error){Install, Uninstall} {
		var wg sync.WaitGroup
		for _, name := range append(Hosts(), Hosts()...) {
			wg.Go(func() {
				if results, err := action(s.opts, name); err != nil || results[0].Err != nil {
					t.Errorf("%s: %+v, %v", name, results, err)
				}
			})
		}
		wg.Wait()
	}
	s.is(before)
}

func TestAnEditMadeMeanwhileIsNotLost(t *testing.T) {
	s := newSandbox(t, tree{"p/AGENTS.md": "mine\n"})
	r, err := begin(s.opts, []string{"agents-md"})
	s.must(err)
	defer r.Close()
	j := r.Batch(r.site.At(hostconfig.Project))
	r.hosts[0].At(j.Site).Rules[0].Install(j)
	s.write(tree{"p/AGENTS.md": "edited\n"})
	if _, err := j.Commit(); err == nil || s.read("p/AGENTS.md") != "edited\n" {
		t.Errorf("got %v and %q", err, s.read("p/AGENTS.md"))
	}
}

func TestSettingsMovedIntoDotfiles(t *testing.T) {
	needsUnix(t)
	s := newSandbox(t, nil)
	s.opts.Allow = true
	s.install("claude-code")
	s.must(os.Rename(s.path(claudeSettings), s.path("home/dot.json")))
	s.write(tree{claudeSettings: "-> ../dot.json"})
	s.uninstall("claude-code")
	if got := s.read(claudeSettings); got != "{}\n" || disk.Exists(s.path("home/.local")) {
		t.Errorf("left %q, or the state folder", got)
	}
}

func TestOtherProjects(t *testing.T) {
	s := newSandbox(t, tree{"q/.git/": ""})
	there := *s.at(Project)
	there.opts.Dir, there.opts.Allow = s.path("q"), true
	there.install("claude-code")
	s.has(s.uninstallAll(), s.path("q/.claude/settings.json"))

	s.must(os.Rename(s.path("q"), s.path("moved")))
	there.opts.Dir = s.path("moved")
	s.has(said(there.uninstall("claude-code")), "permission rules stay")
	if disk.Exists(s.path("home/.local")) {
		t.Error("the state folder is still there")
	}
}

func TestInstallMendsTheScript(t *testing.T) {
	needsUnix(t)
	const script = "p/.clinerules/hooks/PreToolUse"
	s := newSandbox(t, nil)
	s.install("cline")
	good := s.read(script)
	s.write(tree{script: strings.ReplaceAll(good, "\n", "\r\n")})
	s.must(os.Chmod(s.path(script), 0o644))
	s.install("cline")
	if info, _ := os.Stat(s.path(script)); info.Mode()&0o100 == 0 || s.read(script) != good {
		t.Errorf("mode %v, text %q", info.Mode(), s.read(script))
	}
}

func TestMessagesOnOtherFiles(t *testing.T) {
	for _, tt := range []struct{ host, file, text, want string }{
		{"claude-code", "p/.claude/settings.json", `{"hooks": {"Stop": [{"hooks": [{"command": "cymbal hook remind"}]}]}}`, cymbalsHook},
		{"claude-code", "p/.claude/settings.local.json", `{"disableAllHooks": true}`, "disableAllHooks is true"},
		{"codex", "p/.cymbal-hook.jsonc", `{"mode": "off"}`, "the hooks are off here"},
		{"aider", "p/.aider.conf.yml", "read: a.md", "hides the primer"},
		{"cursor", "home/.cursor/hooks.json", `{"hooks": {"PreToolUse": []}}`, "an event that it doesn't know"},
		{"codex", "home/.codex/hooks.json", `{"version": 1}`, `the top-level key "version"`},
		{"gemini", "home/.gemini/settings.json", `{"a": 1,}`, "trailing comma"},
	} {
		s := newSandbox(t, tree{tt.file: tt.text}).at(User)
		s.has(said(s.install(tt.host)), tt.want)
	}
}

func TestVersionStaysForHooksAddedSince(t *testing.T) {
	const file = "home/.cursor/hooks.json"
	s := newSandbox(t, tree{file: `{"hooks": {}}`})
	s.install("cursor")
	s.rewrite(file, func(hooks map[string]any) { hooks["stop"] = []any{} })
	s.uninstall("cursor")
	s.has(s.read(file), `{"hooks":{"stop":[]},"version":1}`)
}

func TestRuleMadeWithRemindStays(t *testing.T) {
	s := newSandbox(t, tree{"p/.cursor/rules/cymbal.mdc": string(formats.MDC.Remind(formats.Payload{}, remind.Primer(), ""))})
	before := s.snapshot()
	s.has(said(s.uninstall("cursor")), "install didn't write it", "!still installed")
	s.is(before)
}

func TestFilesAwayOnABranchKeepTheirMemos(t *testing.T) {
	s := newSandbox(t, tree{"q/.git/": ""})
	before, there := s.snapshot(), *s.at(Project)
	there.opts.Dir, there.opts.Allow = s.path("q"), true
	there.install("claude-code")
	s.install("codex")

	s.must(os.Rename(s.path("q/.claude"), s.path("branch")))
	s.uninstall("codex")
	there.uninstall("gemini")
	s.has(s.uninstallAll(), s.path("q/.claude/settings.json"))
	s.must(os.Rename(s.path("branch"), s.path("q/.claude")))

	there.uninstall("claude-code")
	s.is(before)
}

func TestHardLinkedRulesAreOneFile(t *testing.T) {
	s := newSandbox(t, tree{"p/CLAUDE.md": "mine\n"})
	s.must(os.Link(s.path("p/CLAUDE.md"), s.path("p/AGENTS.md")))
	before := s.snapshot()
	s.install("zed", "agents-md")
	s.install("zed")
	s.has(s.read("p/CLAUDE.md"), "begin agents-md zed")
	s.uninstall("agents-md", "zed")
	s.is(before)
}

func TestAFileNeverGrowsPastTheLimit(t *testing.T) {
	s := newSandbox(t, tree{"p/AGENTS.md": strings.Repeat("x", 8<<20-10)})
	if results, _ := Install(s.opts, "agents-md"); results[0].Err == nil || len(s.read("p/AGENTS.md")) != 8<<20-10 {
		t.Errorf("got %v", results[0].Err)
	}
}

func TestAKilledRunsFileIsClearedAway(t *testing.T) {
	s := newSandbox(t, tree{"p/AGENTS.md": "mine\n"})
	before, leftover := s.snapshot(), tree{"p/.AGENTS.md.cymbal-hook-tmp": "half"}
	s.write(leftover)
	s.uninstall("agents-md")
	s.is(before)

	s.install("agents-md")
	installed := s.snapshot()
	s.write(leftover)
	s.install("agents-md")
	s.is(installed)
}

func TestTheReceiptNeverGrowsPastItsLimit(t *testing.T) {
	s := newSandbox(t, tree{"p/AGENTS.md": strings.Repeat("\n", 5<<20)}) // The receipt would have to hold this.
	s.install("codex")
	before := s.snapshot()
	if results, _ := Install(s.opts, "agents-md"); results[0].Err == nil || !maps.Equal(before, s.snapshot()) {
		t.Errorf("got %v, or a file has changed", results[0].Err)
	}
}

func TestUnderSudoEverythingIsTheUsers(t *testing.T) {
	const nobody = 65534
	s := newSandbox(t, nil).at(User)
	if err := os.Chown(s.path("home"), nobody, nobody); err != nil {
		t.Skipf("this test needs root: %v", err)
	}
	s.opts.Allow = true
	s.install("claude-code", "codex", "cline")
	find := exec.Command("/usr/bin/find", s.path("home"), "!", "-user", strconv.Itoa(nobody))
	if roots, err := find.CombinedOutput(); err != nil || len(roots) > 0 {
		t.Errorf("%v; root owns:\n%s", err, roots)
	}
}

func TestAnotherBranchsMemoClaimsNothingOfTheUsers(t *testing.T) {
	const file = "p/.claude/settings.json"
	for _, mine := range []string{`{"permissions": {"allow": ["Bash(cymbal show *)"]}}`, "{}\n", `{"hooks": {}}`} {
		for _, installAgain := range []bool{false, true} {
			s := newSandbox(t, nil).at(Project)
			s.opts.Allow = true
			s.install("claude-code")
			s.write(tree{file: mine}) // as a checkout of another branch would
			if installAgain {
				s.install("claude-code")
			}
			s.uninstall("claude-code")
			if got := s.read(file); got != mine {
				t.Errorf("got %s, want %s", got, mine)
			}
		}
	}
}

func TestADryRunBuildsOnEarlierHosts(t *testing.T) {
	s := newSandbox(t, nil)
	s.opts.DryRun = true
	results := s.install("agents-md", "zed")
	if first, second := results[0].Changes[0], results[1].Changes[0]; second.Before != first.After || second.Created {
		t.Errorf("%+v doesn't follow %+v", second, first)
	}
}
