//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/internal/pwshtest"
)

func TestClients(t *testing.T) {
	for _, c := range clients {
		for _, scope := range []string{"user", "project"} {
			t.Run(c.name+"/"+scope, func(t *testing.T) {
				w := c.newWorld(t, c.shell)
				w.install(c.host, "--scope", scope)
				c.run(w)
				w.reached()
				if c.roles != "" && w.roles() != c.roles {
					t.Errorf("the messages' roles are %q, want %q", w.roles(), c.roles)
				}
				w.run(binary, "doctor")
			})
		}
	}
}

func TestHostsOwnSearchTools(t *testing.T) {
	for _, c := range clients {
		for _, s := range c.searches {
			t.Run(c.name+"/"+s.tool, func(t *testing.T) {
				w := c.session(t, s)
				notes := 1
				if s.args["pattern"] == globArgs["pattern"] {
					notes = 0 // The hook counts it, but a file's name needs an index to confirm it.
				}
				w.count(nudge, notes)
				w.counted(fmt.Sprintf("%s 1 %d 0", c.host, notes))
			})
		}
	}
}

func TestLongRead(t *testing.T) {
	for _, c := range clients {
		t.Run(c.name, func(t *testing.T) {
			w := c.session(t, c.read)
			w.count("func Step50(total int)", 1)
			w.count(readNote, 1)
		})
	}
}

func TestShortRead(t *testing.T) {
	for _, tt := range []struct {
		client
		read step
	}{
		{claude, step{"Read", object{"file_path": longFile, "offset": 250, "limit": 20}}},
		{codex, step{"exec_command", object{"cmd": "sed -n '250,270p' long.go"}}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := tt.session(t, tt.read)
			w.count("func Step50(total int)", 1)
			w.count(readNote, 0)
		})
	}
}

// Neither line is a search or a read in Bash.
func TestClaudeCodePowerShell(t *testing.T) {
	for name, tt := range map[string]struct{ line, output, note string }{
		"search": {`Get-ChildItem -Recurse -Filter *.go | Select-String -Pattern FindUser`, "the needle", nudge},
		"read":   {`Get-Content .\long.go -TotalCount 260`, "func Step50(total int)", readNote},
	} {
		t.Run(name, func(t *testing.T) {
			w := claude.newWorld(t, step{"PowerShell", object{"command": tt.line}})
			w.write("bin/pwsh", "#!/bin/sh\nexec '"+pwshtest.Path(t)+"' \"$@\"\n")
			w.setenv("CLAUDE_CODE_USE_POWERSHELL_TOOL=1 POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off")
			w.flags = []string{"--allowedTools=PowerShell"}
			w.install("claude-code")
			runClaude(w)
			w.count(tt.output, 1)
			w.count(tt.note, 1)
		})
	}
}

// The binary may be deleted, or crash as Go programs do: with status 2.
func TestBrokenBinaryHarmsNothing(t *testing.T) {
	for _, c := range clients {
		for fault, script := range map[string]string{"deleted": "", "crashing": "#!/bin/sh\necho 'panic: boom' >&2\nexit 2\n"} {
			t.Run(c.name+"/"+fault, func(t *testing.T) {
				w := c.newWorld(t, c.shell)
				link := w.dir + "/bin/cymbal-hook"
				w.must(os.Symlink(binary, link))
				w.install(c.host, "--scope", "user")
				if w.must(os.Remove(link)); script != "" {
					w.write("bin/cymbal-hook", script)
				}
				c.run(w)
				w.ranUnchanged()
				w.count(nudge, 0)
				w.count("panic: boom", 0)
			})
		}
	}
}

func TestContinue(t *testing.T) {
	w := newWorld(t, step{"Bash", object{"command": search}})
	w.install("continue")
	w.write("config.yaml", `{name: e2e, version: 1.0.0, schema: v1, models: [{name: m, model: m, provider: openai,
		apiBase: "$URL/v1", apiKey: x, roles: [chat], capabilities: [tool_use]}]}`)
	w.setenv("CONTINUE_METRICS_ENABLED=0 CONTINUE_CLI_AUTO_UPDATED=1")
	w.run(w.client(".bin/cn"), "--config", w.dir+"/config.yaml", "--auto", "-p", prompt)
	w.count(primer, 1)
}

func TestClaudeCodeStillAsks(t *testing.T) {
	w := newWorld(t, step{"Bash", object{"command": "rg FindUser . ; touch marker"}})
	w.install("claude-code", "--allow")
	runClaude(w)
	w.count(nudge, 1)
	if _, err := os.Stat(w.project + "/marker"); err == nil || !strings.Contains(w.last(), "approval") && !strings.Contains(w.last(), "permission") {
		t.Errorf("the line ran without approval (%v)", err)
	}
}

func TestClaudeCodeAllow(t *testing.T) {
	for flag, want := range map[string]int{"--allow": 1, "--scope=user": 0} {
		t.Run(flag, func(t *testing.T) {
			w := newWorld(t, step{"Bash", object{"command": "cymbal search FindUser"}})
			w.write("bin/cymbal", "#!/bin/sh\necho the index answered\n")
			w.install("claude-code", flag)
			runClaude(w)
			w.count("the index answered", want)
		})
	}
}

func TestCopilotRunsClaudesHooks(t *testing.T) {
	w := copilot.newWorld(t, copilot.shell)
	w.install("claude-code", "--scope", "project")
	runCopilot(w)
	w.reached()
}

func TestBothInstallsInCopilot(t *testing.T) {
	w := copilot.newWorld(t, copilot.shell)
	w.install("claude-code", "--scope", "project")
	w.install("copilot")
	runCopilot(w)
	w.reached()
}

// OpenCode loads both copies, as when a repository has committed one.
func TestPluginAtBothScopes(t *testing.T) {
	w := openCode1.newWorld(t, openCode1.shell)
	w.install("opencode", "--scope", "project")
	w.must(os.Rename(w.project+"/.opencode", w.dir+"/away"))
	w.install("opencode", "--scope", "user")
	w.must(os.Rename(w.dir+"/away", w.project+"/.opencode"))
	openCode1.run(w)
	w.reached()
}

func TestClaudeCodeIsNotNagged(t *testing.T) {
	w := newWorld(t, claude.shell, claude.shell, claude.shell, step{"Bash", object{"command": "cymbal search FindUser"}})
	w.install("claude-code")
	runClaude(w)
	w.count(output, 3)
	w.count(nudge, 1)
	w.counted("claude-code 3 1 1")
}
