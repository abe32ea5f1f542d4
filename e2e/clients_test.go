//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

const prompt = "Find the user lookup."

// A client is how to drive one agent offline.
type client struct {
	name, host string
	shell      step // its call of the search
	run        func(*world)
}

var (
	claude  = client{"ClaudeCode", "claude-code", step{"Bash", object{"command": search}}, runClaude}
	copilot = client{"Copilot", "copilot", step{"bash", object{"command": search, "description": "Search"}}, runCopilot}
	clients = []client{
		claude,
		{"OpenCode1", "opencode", step{"bash", object{"command": search, "description": "Search"}}, runOpenCode("opencode-linux-ARCH", "run")},
		{"OpenCode2", "opencode", step{"shell", object{"command": search}}, runOpenCode("@opencode/cli-linux-ARCH", "run", "--standalone")},
		{"Codex", "codex", step{"exec_command", object{"cmd": "../bin/" + search}}, runCodex}, // it brings an rg of its own
		{"Gemini", "gemini", step{"run_shell_command", object{"command": search}}, runGemini},
		copilot,
		{"Cline", "cline", step{"run_commands", object{"commands": []string{search}}}, runCline},
	}
)

func TestClients(t *testing.T) {
	for _, c := range clients {
		for _, scope := range []string{"user", "project"} {
			t.Run(c.name+"/"+scope, func(t *testing.T) {
				w := newWorld(t, c.shell)
				w.write("home/.gemini/settings.json", geminiSettings)
				w.install(c.host, "--scope", scope)
				c.run(w)
				w.reached()
				w.run(binary, "doctor")
			})
		}
	}
}

func TestHostsOwnSearchTools(t *testing.T) {
	grep, glob := object{"pattern": "FindUser"}, object{"pattern": "**/FindUser.go"}
	steps := map[string][]step{
		"OpenCode1": {{"grep", grep}, {"glob", glob}},
		"OpenCode2": {{"grep", grep}, {"glob", glob}},
		"Gemini":    {{"grep_search", grep}, {"glob", glob}},
		"Copilot":   {{"grep", grep}, {"glob", glob}},
		"Cline":     {{"search_codebase", object{"queries": []string{"FindUser"}}}},
	}
	for _, c := range clients {
		for _, s := range steps[c.name] {
			t.Run(c.name+"/"+s.tool, func(t *testing.T) {
				w := newWorld(t, s)
				w.write("home/.gemini/settings.json", geminiSettings)
				w.install(c.host, "--scope", "user")
				c.run(w)
				w.count(nudge, 1)
			})
		}
	}
}

// The binary may be deleted, or crash as Go programs do: with status 2.
func TestBrokenBinaryHarmsNothing(t *testing.T) {
	for _, c := range clients {
		for fault, script := range map[string]string{"deleted": "", "crashing": "#!/bin/sh\necho 'panic: boom' >&2\nexit 2\n"} {
			t.Run(c.name+"/"+fault, func(t *testing.T) {
				w := newWorld(t, c.shell)
				w.write("home/.gemini/settings.json", geminiSettings)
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
		w := newWorld(t, step{"Bash", object{"command": "cymbal search FindUser"}})
		w.write("bin/cymbal", "#!/bin/sh\necho the index answered\n")
		w.install("claude-code", flag)
		runClaude(w)
		w.count("the index answered", want)
	}
}

func TestCopilotRunsClaudesHooks(t *testing.T) {
	w := newWorld(t, copilot.shell)
	w.install("claude-code", "--scope", "project")
	runCopilot(w)
	w.reached()
}

func TestBothInstallsInCopilot(t *testing.T) {
	w := newWorld(t, copilot.shell)
	w.install("claude-code", "--scope", "project")
	w.install("copilot")
	runCopilot(w)
	w.reached()
}

func TestClaudeCodeIsNotNagged(t *testing.T) {
	w := newWorld(t, claude.shell, claude.shell, claude.shell, step{"Bash", object{"command": "cymbal search FindUser"}})
	w.install("claude-code")
	runClaude(w)
	w.count(output, 3)
	w.count(nudge, 1)
	if stats := strings.Join(strings.Fields(w.run(binary, "stats")), " "); !strings.Contains(stats, "claude-code 3 1 1") {
		t.Errorf("stats: %s", stats)
	}
}

func TestClaudeCodeSubagent(t *testing.T) {
	const task = "Look for the user lookup, please."
	w := newWorld(t, claude.shell, step{"Agent", object{"description": "Look", "prompt": task, "subagent_type": "Explore", "run_in_background": false}}, claude.shell)
	w.install("claude-code")
	runClaude(w)
	var subagent string
	for _, request := range w.sent() {
		if strings.Contains(request, task) && !strings.Contains(request, prompt) {
			subagent = request
		}
	}
	// It is paced on its own, so it gets the nudge that its parent has had.
	if strings.Count(subagent, primer) != 1 || strings.Count(subagent, nudge) != 1 {
		t.Errorf("the subagent got %d primers and %d nudges", strings.Count(subagent, primer), strings.Count(subagent, nudge))
	}
}

func runClaude(w *world) {
	w.setenv("ANTHROPIC_BASE_URL=$URL ANTHROPIC_API_KEY=x CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_TELEMETRY=1 DISABLE_AUTOUPDATER=1")
	w.run(w.client("@anthropic-ai/claude-code-linux-ARCH/claude"), "--permission-mode", "default", "-p", prompt)
}

func runOpenCode(pkg string, args ...string) func(*world) {
	return func(w *world) {
		w.write("project/opencode.json", `{"model": "mock/m", "share": "disabled", "enabled_providers": ["mock"],
			"provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "$URL/v1", "apiKey": "x"},
			"models": {"m": {"tool_call": true}}}}}`)
		for _, dir := range []string{"home/.config/opencode", "project/.opencode"} { // or 1.x waits for a registry
			w.write(dir+"/node_modules/.keep", "")
			w.write(dir+"/package-lock.json", `{"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}`)
		}
		w.setenv("OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1 OPENCODE_DISABLE_DEFAULT_PLUGINS=1")
		w.run(w.client(pkg+"/bin/opencode"), append(args, prompt)...)
	}
}

func runCodex(w *world) {
	config := fmt.Sprintf(`model = "m"
model_provider = "mock"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.mock = {name = "mock", base_url = "$URL/v1", env_key = "MOCK_KEY", wire_api = "responses"}
projects.%q.trust_level = "trusted"
`, w.project)
	w.write("home/.codex/config.toml", config)
	w.setenv("MOCK_KEY=x")
	w.write("home/.codex/config.toml", config+reviewCodexHooks(w))
	w.run(w.client(".bin/codex"), "exec", prompt)
}

// reviewCodexHooks stands in for the user who trusts the scratch hooks, and returns
// the settings that record it.
func reviewCodexHooks(w *world) (config string) {
	server := w.command(w.client(".bin/codex"), "app-server")
	stdin, err := server.StdinPipe()
	w.must(err)
	stdout, err := server.StdoutPipe()
	w.must(err)
	w.must(server.Start())
	defer func() { stdin.Close(); _ = server.Wait() }()
	fmt.Fprintln(stdin, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"e2e","version":"1"}}}`)
	fmt.Fprintln(stdin, `{"method":"initialized"}`)
	fmt.Fprintf(stdin, `{"id":2,"method":"hooks/list","params":{"cwds":[%q]}}`+"\n", w.project)
	var reply struct {
		ID     int
		Result struct {
			Data []struct {
				Hooks []struct{ Key, CurrentHash string }
			}
		}
	}
	for decoder := json.NewDecoder(stdout); reply.ID != 2; {
		w.must(decoder.Decode(&reply))
	}
	for _, hook := range reply.Result.Data[0].Hooks {
		config += fmt.Sprintf("hooks.state.%q.trusted_hash = %q\n", hook.Key, hook.CurrentHash)
	}
	return config
}

const geminiSettings = `{
  // The installer must keep this comment.
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false}
}`

func runGemini(w *world) {
	w.write("home/.gemini/trustedFolders.json", encode(object{w.project: "TRUST_FOLDER"}))
	w.setenv("GEMINI_API_KEY=x GOOGLE_GEMINI_BASE_URL=$URL GEMINI_CLI_NO_RELAUNCH=true")
	w.run(w.client(".bin/gemini"), "-m", "gemini-2.5-flash", "--yolo", "-p", prompt)
}

func runCopilot(w *world) {
	w.write("home/.copilot/config.json", encode(object{"trustedFolders": []string{w.project}}))
	w.setenv("COPILOT_OFFLINE=true COPILOT_AUTO_UPDATE=false COPILOT_PROVIDER_BASE_URL=$URL/v1 COPILOT_PROVIDER_API_KEY=x COPILOT_MODEL=m")
	w.run(w.client(".bin/copilot"), "--allow-all-tools", "-p", prompt)
}

func runCline(w *world) {
	w.setenv("CLINE_NO_AUTO_UPDATE=1 CLINE_TELEMETRY_DISABLED=1 CLINE_SESSION_BACKEND_MODE=local")
	cline := w.client("@cline/cli-linux-ARCH/bin/cline")
	w.run(cline, "auth", "-p", "openai-compatible", "-k", "x", "-m", "m", "-b", w.url+"/v1")
	w.run(cline, "--act", prompt)
}
