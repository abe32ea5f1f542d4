//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// answer is what the stand-in for cymbal prints.
const answer = "the index answered"

func bash(lines ...string) (steps []step) {
	for _, line := range lines {
		steps = append(steps, step{"Bash", object{"command": line}})
	}
	return steps
}

// Without a terminal, Claude Code refuses what it would ask about.
func TestAllowGrantsOnlySourceQueries(t *testing.T) {
	usual := []string{"cymbal show FindUser user.go:1-3", "cymbal outline -s user.go", "cymbal search -e FindUser", "cymbal impls Store"}
	byFlag := []string{
		"cymbal show X --db ../app.db", "cymbal show X --db=../app.db", "cymbal show -d../app.db X", "cymbal outline -sd ../app.db user.go",
		"cymbal search --text KEY", "cymbal search -it KEY", "cymbal search '-t' KEY", "echo ./.env | cymbal show --stdin", "cymbal refs X",
	}
	byFile := []string{"cymbal show ./.env", "cymbal show ./.env:1", "cymbal show env.go", "cymbal show ./.e*", `c"ymbal" show ./.env`}
	for name, tt := range map[string]struct {
		deny           string
		before         func(*world)
		runs, refusals []string
	}{
		"with the hook":    {"./.env", func(*world) {}, usual, append(byFile, byFlag...)},
		"off":              {"./.env", func(w *world) { w.run(binary, "off") }, usual[:1], byFile[:1]},
		"without the hook": {"./.env", func(w *world) { w.flags = []string{`--settings={"disableAllHooks": true}`} }, usual, byFlag},
		"denied source":    {"./long.go", func(*world) {}, usual[1:2], []string{"cymbal show Step1", "cymbal outline long.go"}},
		"bypass": {"./.env", func(w *world) {
			w.setenv("IS_SANDBOX=1")
			w.flags = []string{"--dangerously-skip-permissions"}
		}, byFile[:1], nil},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, append(bash(tt.refusals...), bash(tt.runs...)...)...)
			w.write("bin/cymbal", "#!/bin/sh\n[ \"$1\" = version ] || echo \"$*\" >> $PROJECT/.git/ran\n")
			w.write("project/.env", "KEY=made-up\n")
			w.must(os.Symlink(".env", w.project+"/env.go"))
			w.write("project/.claude/settings.json", `{"permissions": {"deny": ["Read(`+tt.deny+`)"]}}`)
			w.install("claude-code", "--allow")
			tt.before(w)
			runClaude(w)
			ran, _ := os.ReadFile(w.project + "/.git/ran")
			if want := strings.ReplaceAll(strings.Join(tt.runs, "\n"), "cymbal ", ""); string(ran) != want+"\n" {
				t.Errorf("cymbal was run with\n%s\nwant\n%s", ran, want)
			}
		})
	}
}

// Claude Code judges each command of a line, and the ask rules mustn't catch another's flags.
func TestThePrimersCommandsRunUnasked(t *testing.T) {
	runs := []string{
		"cymbal show FindUser Step1", "cymbal show FindUser --path user.go", "cymbal search FindUser",
		"cymbal outline long.go | grep -i step", "cymbal outline long.go | grep -iE 'a|b' | head -20",
		"cymbal outline long.go 2>&1 | grep step | cut -d: -f1", "grep -n Step long.go | head -3; cymbal show Step1",
	}
	refusals := []string{"cymbal show X > made.go", "CYMBAL_CACHE_DIR=. cymbal show X", "export XDG_CACHE_HOME=/; cymbal show X"}
	w := newWorld(t, bash(append(refusals, runs...)...)...)
	w.write("bin/cymbal", "#!/bin/sh\n[ \"$1\" = version ] || echo \"$*\" >> $PROJECT/.git/ran\n")
	w.write("project/.claude/settings.json", `{"permissions": {"deny": ["Read(./.env)"]}}`)
	w.install("claude-code", "--allow")
	runClaude(w)
	if ran, _ := os.ReadFile(w.project + "/.git/ran"); strings.Count(string(ran), "\n") != len(runs) || strings.Contains(string(ran), "show X") {
		t.Errorf("cymbal was run with\n%s", ran)
	}
}

func TestClaudeCodeSandbox(t *testing.T) {
	for flag, want := range map[string]int{"--allow": 1, "--scope=user": 0} {
		t.Run(flag, func(t *testing.T) {
			w := newWorld(t, bash("cymbal search FindUser")...)
			w.write("bin/cymbal", "#!/bin/sh\n[ $1 = search ] || exit\ntouch ~/.cache/cymbal/more\nmkdir -p ~/.cache/cymbal/repos/a && echo "+answer+"\n")
			w.write("home/.claude/settings.json", `{"sandbox": {"enabled": true, "failIfUnavailable": true, "enableWeakerNestedSandbox": true}}`)
			w.flags = []string{"--allowedTools=Bash(cymbal search *)"}
			w.install("claude-code", flag)
			runClaude(w)
			w.count(answer, want)
			if _, err := os.Stat(w.home + "/.cache/cymbal/more"); err == nil || !strings.Contains(w.last(), "cymbal/more") {
				t.Error("cymbal didn't run, or could write beside its indexes")
			}
			if warned := strings.Contains(w.run(binary, "doctor"), "sandbox"); warned != (want == 0) {
				t.Errorf("doctor warned: %v", warned)
			}
		})
	}
}

// With its default permissions each host either runs a query, or else install has said that it
// asks. Then the way to allow it that install gave must work.
func TestDefaultPermissions(t *testing.T) {
	fixes := map[string]struct {
		said  string
		apply func(w *world, said string)
	}{
		"kilo":    {`"permission": {"bash": {"cymbal *": "allow"}}`, func(w *world, said string) { w.write("home/.config/kilo/kilo.json", "{"+said+"}") }},
		"copilot": {"shell(cymbal:*)", func(w *world, said string) { w.flags = []string{"--allow-tool", said} }},
		"gemini": {`"run_shell_command(cymbal)"`, func(w *world, said string) {
			w.write("project/.gemini/settings.json", `{"tools": {"allowed": [`+said+`]}}`)
		}},
		"qwen": {`"run_shell_command(cymbal *)"`, func(w *world, said string) {
			w.write("project/.qwen/settings.json", `{"permissions": {"allow": [`+said+`]}}`)
		}},
	}
	for _, c := range clients {
		t.Run(c.name, func(t *testing.T) {
			w, query := c.newWorld(t), step{tool: c.shell.tool}
			w.must(json.Unmarshal([]byte(strings.Replace(encode(c.shell.args), search, "cymbal show FindUser", 1)), &query.args))
			w.write("bin/cymbal", "#!/bin/sh\necho "+answer+"\n")
			w.setenv(defaultPermissions)
			said := w.run(binary, "install", c.host, "--scope=user", "--allow")
			fix, asks := fixes[c.host]
			if strings.Contains(said, "asks before each") != asks || !strings.Contains(said, fix.said) {
				t.Errorf("install said:\n%s", said)
			}
			if asks && c.host != "kilo" { // Kilo ends its run with an error.
				w.play(query)
				c.run(w)
				w.count(answer, 0)
			}
			if asks {
				fix.apply(w, fix.said)
			}
			w.play(query)
			c.run(w)
			w.count(answer, 1)
		})
	}
}

// Codex trusts a hook by its position in the file.
func TestCodexStillRunsTheUsersHook(t *testing.T) {
	const mine = `{"type": "command", "command": "touch $PROJECT/guarded"}`
	for name, after := range map[string]string{"a later group": `]}, {"hooks": [` + mine, "our group": ", " + mine} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, codex.shell)
			w.install("codex")
			text, err := os.ReadFile(w.home + "/.codex/hooks.json")
			w.must(err)
			w.write("home/.codex/hooks.json", strings.Replace(string(text), "\"timeout\": 5\n          }", `"timeout": 5}`+after, 1))
			if report := w.run(binary, "doctor"); !strings.Contains(report, "until you trust") {
				t.Errorf("before the review, doctor said:\n%s", report)
			}
			runCodex(w)
			if report := w.run(binary, "doctor"); strings.Contains(report, "until you trust") {
				t.Errorf("after the review, doctor said:\n%s", report)
			}
			w.must(os.Remove(w.project + "/guarded"))
			w.run(binary, "uninstall", "codex")
			w.play(codex.shell)
			runCodex(w)
			w.must(os.Remove(w.project + "/guarded"))
		})
	}
}
