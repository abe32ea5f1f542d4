package integrations

import (
	"strings"
	"testing"
)

// Each row edits what the first release or today's build wrote, and installs again.
func TestTheUsersEditsWin(t *testing.T) {
	const copilotHooks, plugin = "home/.copilot/hooks/cymbal-hook.json", "home/.config/opencode/plugins/cymbal-opencode.js"
	tests := []struct{ archive, file, old, mine, note string }{
		{"claude-code-user", claudeSettings, `"timeout": 5`, `"timeout": 30`, "your PreToolUse time-out of 30 stays"},
		{"claude-code-user", claudeSettings, `"matcher": "Bash|`, `"matcher": "Task|`, `your PreToolUse matcher "Task|`},
		{"claude-code-user", claudeSettings, `"type": "command",`, `"type": "command", "async": false,`, ""},
		{"claude-code-user", claudeSettings, `--update=if-stale`, `--update=off`, "its SessionStart command has been edited"},
		{"claude-code-user", claudeSettings, `claude-code --live `, `claude-code --live; ~/bin/audit `, "its PreToolUse command has been edited"},
		{"claude-code-user", claudeSettings, `"PreToolUse"`, `"PostToolUse"`, ""},
		{"cursor-user", "home/.cursor/hooks.json", `^(Shell|`, `^(Mine|`, "your postToolUse matcher"},
		{"gemini-user", "home/.gemini/settings.json", `5000`, `9000`, "time-out of 9000 stays"},
		{"copilot-user", copilotHooks, `"timeoutSec": 5`, `"timeoutSec": 9`, "time-out of 9 stays"},
		{"copilot-user", copilotHooks, ` 2>$null`, ` 2>>log`, "command has been edited"},
		{"opencode-user", plugin, "\nconst program", "\n// mine\nconst program", "the script has been edited"},
		{"cline-project", "", "--live", "--live --mine", "the script has been edited"},
		{"agents-md-project", "p/AGENTS.md", "cymbal show", "cymbal mine", "your edits to the rules text stay"},
	}
	for _, tt := range tests {
		for _, upgradedFirst := range []bool{false, true} {
			t.Run(tt.archive, func(t *testing.T) {
				r, file := loadRelease(t, "testdata/releases/e9b9a93/"+tt.archive+".txtar"), tt.file
				if file == "" {
					file = r.files[0]
				}
				if upgradedFirst {
					for _, c := range r.install(r.host)[0].Changes {
						if tt.file == "" && strings.Contains(c.After, tt.old) { // The script may have moved.
							file = strings.TrimPrefix(c.Path, r.dir+"/")
						}
					}
				}
				r.edit(file, tt.old, tt.mine)
				edits := strings.Count(r.read(file), tt.mine)
				r.has(notes(r.install(r.host)), tt.note)
				if got := strings.Count(r.read(file), tt.mine); got < edits {
					t.Errorf("%d of %d edits are left in\n%s", got, edits, r.read(file))
				}
				r.has(r.doctor(), tt.note, "!failure", "!stale")
				once := r.snapshot()
				r.install(r.host)
				r.is(once)
			})
		}
	}
}

func TestAnEditDoesNotHoldBackTheRest(t *testing.T) {
	r := loadRelease(t, "testdata/releases/e9b9a93/claude-code-user.txtar")
	r.edit(claudeSettings, `"timeout": 5`, `"timeout": 30`)
	r.install(r.host)
	r.has(r.read(claudeSettings), toolEvent(r.host).matcher()+`"`, " || cymbal-hook nudge", `!"timeout": 5`)
}

// The group's matcher decides when the user's hook runs too.
func TestUpgradeMovesOutOfASharedGroup(t *testing.T) {
	r := loadRelease(t, "testdata/releases/e9b9a93/claude-code-user.txtar")
	r.rewrite(claudeSettings, func(hooks map[string]any) {
		group := hooks["PreToolUse"].([]any)[0].(map[string]any)
		group["hooks"].([]any)[0].(map[string]any)["timeout"] = 30
		group["hooks"] = append(group["hooks"].([]any), map[string]any{"command": "mine"})
	})
	r.install(r.host)
	r.has(r.read(claudeSettings), `{"hooks":[{"command":"mine"}],"matcher":"Bash|Grep|Glob"}`, `"timeout":30`, toolEvent(r.host).matcher()+`"`)
}

func TestOnlyExactCopiesOfAnEntryAreDropped(t *testing.T) {
	s := newSandbox(t, nil)
	s.install("codex")
	const file = "home/.codex/hooks.json"
	s.rewrite(file, func(hooks map[string]any) {
		group := hooks["PreToolUse"].([]any)[0].(map[string]any)
		hooks["PreToolUse"] = []any{group, group, map[string]any{"matcher": "mine", "hooks": group["hooks"]}}
	})
	s.install("codex")
	if text := s.read(file); strings.Count(text, `"matcher"`) != 2 || !strings.Contains(text, `"mine"`) {
		t.Errorf("got %s", text)
	}
}

func TestAChainedHookIsNeitherDoubledNorRemoved(t *testing.T) {
	s := newSandbox(t, tree{claudeSettings: `{"hooks": {"PreToolUse": [{"hooks": [{"command": "cymbal-hook nudge; ~/bin/audit"}]}]}}`})
	before := s.snapshot()
	s.install("claude-code")
	s.has(s.read(claudeSettings), "!nudge --format")
	s.has(notes(s.uninstall("claude-code")), "runs a command of yours too")
	s.is(before)
}

func TestInstallSaysWhenTheProgramChanges(t *testing.T) {
	s := newSandbox(t, nil)
	s.install("codex")
	old := s.opts.Program
	s.opts.Program = s.path("moved/cymbal-hook")
	s.has(notes(s.install("codex")), "the hooks ran "+old+", and now run "+s.opts.Program)
}

func TestWired(t *testing.T) {
	const hooksFile, rule = "p/.cursor/hooks.json", "p/.cursor/rules/cymbal.mdc"
	old := loadRelease(t, "testdata/releases/e9b9a93/cursor-rules-project.txtar").read(rule)
	oldRemind := strings.NewReplacer("<!-- cymbal-hook:begin cursor -->\n", "", "<!-- cymbal-hook:end -->\n", "").Replace(old)
	entry := `{"version": 1, "hooks": {"postToolUse": [{"command": "cymbal-hook nudge --format=cursor"}]}}`
	for _, tt := range []struct {
		files        tree
		hooks, rules bool
	}{
		{tree{}, false, false},
		{tree{hooksFile: entry}, true, false},
		{tree{"home/.cursor/hooks.json": entry, "home/.cursor/rules/cymbal.mdc": old}, true, true},
		{tree{hooksFile: strings.Replace(entry, "cymbal-hook", "echo cymbal-hook", 1)}, false, false},
		{tree{hooksFile: strings.Replace(entry, "postToolUse", "stop", 1)}, false, false},
		{tree{hooksFile: strings.Replace(entry, `{"post`, `{"unknown": [], "post`, 1)}, false, false},
		{tree{hooksFile: entry[:len(entry)-1]}, false, false},
		{tree{hooksFile: entry + strings.Repeat(" ", 64<<10)}, false, false},
		{tree{rule: oldRemind}, false, true},
		{tree{rule: strings.Replace(old, "alwaysApply: true", "alwaysApply: false", 1)}, false, false},
		{tree{rule: "---\nalwaysApply: true\n---\nMy own notes on cymbal.\n"}, false, false},
	} {
		s := newSandbox(t, tt.files)
		if hooks, rules := Wired("cursor", s.opts.Dir); hooks != tt.hooks || rules != tt.rules {
			t.Errorf("%.200q: got %v, %v", tt.files, hooks, rules)
		}
	}

	s := newSandbox(t, tree{rule: oldRemind})
	s.opts.Rules = true
	s.has(s.doctor(), "warning cursor (project): it has an earlier release's primer")
	if changed := s.changed(s.install("cursor")); changed != "" {
		t.Errorf("install changed %s, which the user made with remind", changed)
	}
}

func TestUninstallKeepsACopyOfWhatWasEdited(t *testing.T) {
	for archive, old := range map[string]string{"opencode-user": "const program", "agents-md-project": "cymbal show", "cline-project": "--live"} {
		r := loadRelease(t, "testdata/releases/e9b9a93/"+archive+".txtar")
		r.edit(r.files[0], old, "MINE "+old)
		said := notes(r.uninstall(r.host))
		r.uninstallAll()
		var copies []string
		for name, text := range r.snapshot() {
			if strings.Contains(text, "MINE") {
				copies = append(copies, name)
			}
		}
		if len(copies) != 1 || !strings.Contains(copies[0], "/cymbal-hook/edited/") {
			t.Fatalf("%s: the edit is in %q", archive, copies)
		}
		r.has(said, r.path(copies[0]))
	}
}

// Cline's extension runs only one script, so users add their own commands to ours.
func TestUninstallLeavesTheUsersLinesInAScript(t *testing.T) {
	needsUnix(t)
	const file, mine = "p/.clinerules/hooks/PreToolUse", "# mine\n./audit.sh\n"
	s := newSandbox(t, nil)
	s.install("cline")
	s.write(tree{file: s.read(file) + mine})
	s.has(notes(s.uninstall("cline")), "stays without our lines")
	if got := s.read(file); got != "#!/bin/sh\n"+mine {
		t.Errorf("got %q", got)
	}
}

func TestTheFirstReleaseUnderAnotherName(t *testing.T) {
	needsUnix(t)
	const file = "home/.codex/hooks.json"
	for program, upgraded := range map[string]bool{"hook-v1": true, "gone": true, "my-wrapper": false} {
		s := newSandbox(t, tree{"hook-v1": "\x7fELF", "my-wrapper": "#!/bin/sh\n"})
		line := command{firstPosix, s.path(program), toolEvent("codex").args()}.String()
		s.write(tree{file: `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"command": "` + line + `"}]}]}}`})
		s.install("codex")
		if text := s.read(file); strings.Count(text, `"matcher"`) != 1 || strings.Contains(text, line) == upgraded {
			t.Errorf("%s: got %s", program, text)
		}
		s.uninstall("codex")
		s.has(s.read(file), "!nudge")
	}
}

func TestANudgeMovedBehindTheToolIsNotDoubled(t *testing.T) {
	r := loadRelease(t, "testdata/releases/e9b9a93/claude-code-user.txtar")
	r.edit(claudeSettings, `"PreToolUse"`, `"PostToolUse"`)
	r.has(r.doctor(), "!missing")
	r.install(r.host)
	r.has(r.read(claudeSettings), "!PreToolUse", toolEvent(r.host).matcher()+`"`)
}
