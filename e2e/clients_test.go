//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const (
	prompt = "Find the user lookup."
	task   = "Look for the user lookup, please." // for a subagent
)

// A client is how to drive one agent offline.
type client struct {
	name, host string
	run        func(*world)
	// files are written before the install, by their paths in the world.
	files map[string]string

	shell    step   // its call of the search
	read     step   // its way to read the whole of long.go
	searches []step // its own grep and glob tools
	subagent step   // it hands the task to a subagent

	// noSubagentPrimer is set if no hook can give its subagents text at their start.
	noSubagentPrimer bool

	resume []string // the arguments that go on with the last session
	roles  string   // of the messages after one tool call, if our plugin writes the system prompt
}

// Strict back ends refuse a request with a second system message.
const oneSystemMessage = "system user assistant tool"

var (
	grepArgs = object{"pattern": "FindUser"}
	globArgs = object{"pattern": "**/FindUser.go"}
	taskArgs = object{"description": "Look", "prompt": task, "subagent_type": "general"}

	claude = client{
		name: "ClaudeCode", host: "claude-code", run: runClaude, resume: []string{"--continue"},
		shell:    step{"Bash", object{"command": search}},
		read:     step{"Read", object{"file_path": longFile}},
		subagent: step{"Agent", object{"description": "Look", "prompt": task, "subagent_type": "Explore", "run_in_background": false}},
	}
	codex = client{
		name: "Codex", host: "codex", run: runCodex, resume: []string{"resume", "--last"},
		shell:    step{"exec_command", object{"cmd": "../bin/" + search}}, // it brings an rg of its own
		read:     step{"exec_command", object{"cmd": "sed -n '1,260p' long.go"}},
		subagent: step{"multi_agent_v1.spawn_agent", object{"message": task}},
	}
	copilot = client{
		name: "Copilot", host: "copilot", run: runCopilot, resume: []string{"--continue"},
		files:    map[string]string{"home/.copilot/config.json": `{"trustedFolders": ["$PROJECT"]}`},
		shell:    step{"bash", object{"command": search, "description": "Search"}},
		read:     step{"view", object{"path": longFile}},
		searches: []step{{"grep", grepArgs}, {"glob", globArgs}},
		subagent: step{"task", object{"description": "Look", "prompt": task, "agent_type": "general-purpose", "name": "look", "mode": "sync"}},
	}
	openCode1 = client{
		name: "OpenCode1", host: "opencode", run: runOpenCode("opencode", "opencode-linux-ARCH", "run"), resume: []string{"--continue"},
		roles:    oneSystemMessage,
		shell:    step{"bash", object{"command": search, "description": "Search"}},
		read:     step{"read", object{"filePath": longFile}},
		searches: []step{{"grep", grepArgs}, {"glob", globArgs}},
		subagent: step{"task", taskArgs},
	}

	clients = []client{
		claude, codex, copilot, openCode1,
		{
			name: "OpenCode2", host: "opencode", resume: []string{"--continue"},
			roles:    oneSystemMessage,
			run:      runOpenCode("opencode", "@opencode/cli-linux-ARCH", "run", "--standalone"),
			shell:    step{"shell", object{"command": search}},
			read:     step{"read", object{"path": longFile}},
			searches: openCode1.searches,
			subagent: step{"subagent", object{"description": "Look", "prompt": task, "agent": "general"}},
		},
		{
			name: "Kilo", host: "kilo", run: runOpenCode("kilo", "@kilocode/cli-linux-ARCH", "run"), resume: []string{"--continue"},
			roles: oneSystemMessage,
			shell: openCode1.shell, read: openCode1.read, subagent: openCode1.subagent,
		},
		{
			name: "Gemini", host: "gemini", run: runGemini, resume: []string{"--resume", "latest"},
			files:    map[string]string{"home/.gemini/settings.json": geminiSettings},
			shell:    step{"run_shell_command", object{"command": search}},
			read:     step{"read_file", object{"file_path": "long.go"}},
			searches: []step{{"grep_search", grepArgs}, {"glob", globArgs}},
			subagent: step{"invoke_agent", object{"agent_name": "generalist", "prompt": task}}, noSubagentPrimer: true,
		},
		{
			name: "Qwen", host: "qwen", run: runQwen, resume: []string{"--continue"},
			files: map[string]string{"home/.qwen/settings.json": `{"privacy": {"usageStatisticsEnabled": false},
				"general": {"enableAutoUpdate": false}, "memory": {"enableManagedAutoMemory": false}}`},
			shell:            step{"run_shell_command", object{"command": search, "is_background": false}},
			read:             step{"read_file", object{"file_path": longFile}},
			searches:         []step{{"grep_search", grepArgs}, {"glob", globArgs}},
			subagent:         step{"agent", object{"description": "Look", "prompt": task, "subagent_type": "general-purpose", "run_in_background": false}},
			noSubagentPrimer: true,
		},
		{
			name: "Cline", host: "cline", run: runCline,
			shell:    step{"run_commands", object{"commands": []string{search}}},
			read:     step{"read_files", object{"files": []object{{"path": longFile}}}},
			searches: []step{{"search_codebase", object{"queries": []string{"FindUser"}}}},
			subagent: step{"spawn_agent", object{"systemPrompt": "You look things up.", "task": task}},
		},
		{
			name: "Pi", host: "pi", run: runPi, resume: []string{"--continue"},
			roles:    oneSystemMessage,
			shell:    step{"bash", object{"command": search}},
			read:     step{"read", object{"path": "long.go"}},
			searches: []step{{"grep", grepArgs}, {"find", globArgs}},
		},
	}
)

// newWorld returns a world with the client's settings, in which nothing is installed yet.
func (c client) newWorld(t *testing.T, script ...step) *world {
	w := newWorld(t, script...)
	for name, text := range c.files {
		w.write(name, text)
	}
	return w
}

// session installs the hooks for the user, and runs the client through a script.
func (c client) session(t *testing.T, script ...step) *world {
	w := c.newWorld(t, script...)
	w.install(c.host, "--scope", "user")
	c.run(w)
	return w
}

// defaultPermissions, in a world's environment, makes its client run as a new user's does.
const defaultPermissions = "E2E_PERMISSIONS=default"

// permitting returns args with a client's flag for running every command in front.
func (w *world) permitting(flag string, args ...string) []string {
	if slices.Contains(w.env, defaultPermissions) {
		return args
	}
	return append([]string{flag}, args...)
}

func claudeProgram(w *world) string {
	w.setenv("ANTHROPIC_BASE_URL=$URL ANTHROPIC_API_KEY=x CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_TELEMETRY=1 DISABLE_AUTOUPDATER=1")
	return w.client("@anthropic-ai/claude-code-linux-ARCH/claude")
}

func runClaude(w *world) { w.ask(claudeProgram(w), "--permission-mode", "default", "-p") }

// runOpenCode also drives Kilo, which differs only in its name.
func runOpenCode(name, pkg string, args ...string) func(*world) {
	return func(w *world) {
		w.write("project/"+name+".json", `{"model": "mock/m", "share": "disabled", "snapshot": false, "enabled_providers": ["mock"],
			"provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "$URL/v1", "apiKey": "x"},
			"models": {"m": {"tool_call": true}}}}}`)
		for _, dir := range []string{"home/.config/" + name, "project/." + name} { // or it waits for a registry
			w.write(dir+"/node_modules/.keep", "")
			w.write(dir+"/package-lock.json", `{"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*", "@kilocode/plugin": "*"}}}}`)
		}
		for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"} {
			w.setenv(strings.ToUpper(name) + "_DISABLE_" + feature + "=1")
		}
		w.setenv("KILO_TELEMETRY_LEVEL=off KILO_NO_DAEMON=1 KILO_DISABLE_CODEBASE_INDEXING=1 KILO_EXPERIMENTAL_DISABLE_FILEWATCHER=1")
		if name == "kilo" {
			w.flags = w.permitting("--auto", w.flags...)
		}
		w.ask(w.client(pkg+"/bin/"+name), args...)
	}
}

func runCodex(w *world) {
	config := fmt.Sprintf(`model = "m"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.mock = {name = "mock", base_url = "$URL/v1", env_key = "MOCK_KEY", wire_api = "responses"}
projects.%q.trust_level = "trusted"
`, w.project)
	config = strings.Join(w.permitting(`sandbox_mode = "danger-full-access"`, config), "\n")
	w.setenv("MOCK_KEY=x")
	if existing, _ := os.ReadFile(w.home + "/.codex/config.toml"); !strings.Contains(string(existing), "model_provider") {
		// Top-level keys go before the tables that a plugin's install has written.
		w.write("home/.codex/config.toml", config+string(existing))
		w.write("home/.codex/config.toml", config+reviewCodexHooks(w)+string(existing))
	}
	w.ask(w.client(".bin/codex"), "exec")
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
		hash, content, inPlugin := strings.Cut(hook.CurrentHash, "/")
		config += fmt.Sprintf("hooks.state.%q.trusted_hash = %q\n", hook.Key, hash)
		if inPlugin {
			config += fmt.Sprintf("hooks.state.%q.trusted_content_hash = %q\n", hook.Key, content)
		}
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
	w.ask(w.client(".bin/gemini"), w.permitting("--yolo", "-m", "gemini-2.5-flash", "-p")...)
}

func copilotProgram(w *world) string {
	w.setenv("COPILOT_OFFLINE=true COPILOT_AUTO_UPDATE=false COPILOT_PROVIDER_BASE_URL=$URL/v1 COPILOT_PROVIDER_API_KEY=x COPILOT_MODEL=m")
	return w.client(".bin/copilot")
}

func runCopilot(w *world) { w.ask(copilotProgram(w), w.permitting("--allow-all-tools", "-p")...) }

func runCline(w *world) {
	w.setenv("CLINE_NO_AUTO_UPDATE=1 CLINE_TELEMETRY_DISABLED=1 CLINE_SESSION_BACKEND_MODE=local")
	cline := w.client("@cline/cli-linux-ARCH/bin/cline")
	w.run(cline, "auth", "-p", "openai-compatible", "-k", "x", "-m", "m", "-b", w.url+"/v1")
	w.ask(cline, "--act")
}

func runQwen(w *world) {
	w.setenv("OPENAI_API_KEY=x OPENAI_BASE_URL=$URL/v1 OPENAI_MODEL=m QWEN_CODE_NO_RELAUNCH=true")
	// On a busy machine it loses the output of a shell that exits at once, so its shells linger.
	w.write("linger.sh", "trap 'sleep 0.5' EXIT\n")
	w.setenv("BASH_ENV=" + w.dir + "/linger.sh")
	w.ask(w.client(".bin/qwen"), w.permitting("--yolo", "--auth-type", "openai", "-p")...)
}

func runPi(w *world) {
	w.write("home/.pi/agent/models.json",
		`{"providers": {"mock": {"baseUrl": "$URL/v1", "api": "openai-completions", "apiKey": "x", "models": [{"id": "m"}]}}}`)
	w.ask(w.client(".bin/pi"), "--offline", "--approve", "--model", "mock/m", "--tools", "read,bash,grep,find", "-p")
}
