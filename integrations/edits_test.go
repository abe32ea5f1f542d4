package integrations

import (
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/remind"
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
				r.has(said(r.install(r.host)), tt.note)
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
	r.has(r.read(claudeSettings), hookline.Events(r.host)[0].Matcher()+`"`, " || cymbal-hook nudge", `!"timeout": 5`)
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
	r.has(r.read(claudeSettings), `{"hooks":[{"command":"mine"}],"matcher":"Bash|Grep|Glob"}`, `"timeout":30`, hookline.Events(r.host)[0].Matcher()+`"`)
}

func TestAChainedHookIsNeitherDoubledNorRemoved(t *testing.T) {
	s := newSandbox(t, tree{claudeSettings: `{"hooks": {"PreToolUse": [{"hooks": [{"command": "cymbal-hook nudge; ~/bin/audit"}]}]}}`})
	before := s.snapshot()
	s.install("claude-code")
	s.has(s.read(claudeSettings), "!nudge --format")
	s.has(said(s.uninstall("claude-code")), "runs a command of yours too")
	s.is(before)
}

func TestInstallSaysWhenTheProgramChanges(t *testing.T) {
	s := newSandbox(t, nil)
	s.install("codex")
	old := s.opts.Program
	s.opts.Program = s.path("moved/cymbal-hook")
	s.has(said(s.install("codex")), "the hooks ran "+old+", and now run "+s.opts.Program)
}

func TestAPastedPrimerBecomesTheBlock(t *testing.T) {
	block, _ := edit.FindBlock(loadRelease(t, "testdata/releases/e9b9a93/zed-project.txtar").read("p/AGENTS.md"))
	for _, primer := range []string{remind.Primer(), block.Body()} {
		for _, tt := range []struct{ host, file, text string }{
			{"agents-md", "p/AGENTS.md", primer},
			{"agents-md", "p/AGENTS.md", "# Mine\n" + strings.TrimSpace(primer)},
			{"zed", "p/CLAUDE.md", strings.ReplaceAll("\uFEFF# Mine\n\n"+primer+"More.\n", "\n", "\r\n")},
			{"cursor", "p/.cursor/rules/cymbal.mdc", "---\nalwaysApply: true\n---\n\n" + primer},
		} {
			s := newSandbox(t, tree{tt.file: tt.text})
			s.opts.Rules = true
			before := s.snapshot()
			s.install(tt.host)
			if text := strings.ReplaceAll(s.read(tt.file), "\r", ""); len(remind.Recognize(text)) != 1 || !strings.Contains(text, " -->\n"+remind.Primer()+"<!--") {
				t.Errorf("%q became %q", tt.text, text)
			}
			s.has(s.doctor(), "ok "+tt.host+" (project): it is current")
			s.uninstall(tt.host)
			s.is(before)
		}
	}
}

func TestAPrimerThatCannotBeAdoptedStays(t *testing.T) {
	for _, text := range []string{"```\n" + remind.Primer() + "```\n", "> " + remind.Primer(), strings.TrimSpace(remind.Primer()) + "  \n"} {
		s := newSandbox(t, tree{"p/AGENTS.md": text})
		before := s.snapshot()
		s.install("agents-md")
		s.has(s.read("p/AGENTS.md"), text)
		s.uninstall("agents-md")
		s.is(before)
	}
}

func TestEditsToAnAdoptedPrimerStay(t *testing.T) {
	s := newSandbox(t, tree{"p/AGENTS.md": remind.Primer()})
	s.install("agents-md")
	s.edit("p/AGENTS.md", "<!-- cymbal-hook:end", "Mine.\n<!-- cymbal-hook:end")
	s.uninstall("agents-md")
	if got := s.read("p/AGENTS.md"); got != remind.Primer()+"Mine.\n" {
		t.Errorf("got %q", got)
	}
}

func TestACommentInOurEntryStays(t *testing.T) {
	const file = "home/.gemini/settings.json"
	s := newSandbox(t, nil)
	s.install("gemini")
	s.edit(file, `"timeout": 5000`, `"timeout": 5000 // mine`)
	s.uninstall("gemini")
	if text := s.read(file); strings.Count(text, "// mine") != 2 || strings.Contains(text, "command") || edit.ParseJSON(text, nil).Err() != nil {
		t.Errorf("got %s", text)
	}
}

func TestUninstallKeepsACopyOfWhatWasEdited(t *testing.T) {
	for archive, old := range map[string]string{"opencode-user": "const program", "agents-md-project": "cymbal show", "cline-project": "--live"} {
		r := loadRelease(t, "testdata/releases/e9b9a93/"+archive+".txtar")
		r.edit(r.files[0], old, "MINE "+old)
		text := said(r.uninstall(r.host))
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
		r.has(text, r.path(copies[0]))
	}
}

// Cline's extension runs only one script, so users add their own commands to ours.
func TestUninstallLeavesTheUsersLinesInAScript(t *testing.T) {
	needsUnix(t)
	const file, mine = "p/.clinerules/hooks/PreToolUse", "# mine\n./audit.sh\n"
	s := newSandbox(t, nil)
	s.install("cline")
	s.write(tree{file: s.read(file) + mine})
	s.has(said(s.uninstall("cline")), "stays without our lines")
	if got := s.read(file); got != "#!/bin/sh\n"+mine {
		t.Errorf("got %q", got)
	}
}

func TestTheFirstReleaseUnderAnotherName(t *testing.T) {
	needsUnix(t)
	const file = "home/.codex/hooks.json"
	for program, upgraded := range map[string]bool{"hook-v1": true, "gone": true, "my-wrapper": false} {
		s := newSandbox(t, tree{"hook-v1": "\x7fELF", "my-wrapper": "#!/bin/sh\n"})
		line := hookline.Line{Shell: hookline.FirstPosix, Program: s.path(program), Args: hookline.Events("codex")[0].Args()}.String()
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
	r.has(r.doctor(), "!missing", "doesn't run before Bash")
	r.install(r.host)
	r.has(r.read(claudeSettings), "!PreToolUse", hookline.Events(r.host)[0].Matcher()+`"`)
}

func TestAnEditStaysIfItsCopyCannotBeSaved(t *testing.T) {
	s := newSandbox(t, nil)
	s.install("agents-md")
	s.edit("p/AGENTS.md", "cymbal show", "MINE")
	s.write(tree{"home/.local/state/cymbal-hook/edited": "-> nowhere/at/all"})
	if results, _ := Uninstall(s.opts, "agents-md"); results[0].Err == nil {
		t.Error("the uninstall went ahead")
	}
	s.has(s.read("p/AGENTS.md"), "MINE")
}
