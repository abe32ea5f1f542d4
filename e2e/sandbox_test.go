//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// sandboxedCymbal writes where every cymbal query does. It stands in if PATH has no cymbal.
const sandboxedCymbal = `#!/bin/sh
mkdir -p ~/.cache/cymbal/repos/a && : > ~/.cache/cymbal/repos/a/index.db && echo function FindUser user.go:3
`

func TestCodexSandbox(t *testing.T) {
	const answer, refusal = "function FindUser user.go:3", "ead-only file system"
	for name, tt := range map[string]struct{ settings, flag, want string }{
		"without allow":    {`sandbox_mode = "workspace-write"`, "--scope=user", refusal},
		"with allow":       {`sandbox_mode = "workspace-write"`, "--allow", answer},
		"by default":       {"", "--allow", answer},
		"built-in profile": {`default_permissions = ":workspace"`, "--allow", refusal},
		"extended profile": {`default_permissions = "cymbal"
permissions.cymbal = {extends = ":workspace", filesystem = {"~/.cache/cymbal/repos" = "write"}}`, "--scope=user", answer},
		"read-only": {`sandbox_mode = "read-only"`, "--allow", refusal},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, step{"exec_command", object{"cmd": "cymbal search FindUser; touch ~/.cache/cymbal/more ~/more 2>&-", "login": false}})
			if out, err := w.command(w.client(".bin/codex"), "sandbox", "--", "true").CombinedOutput(); err != nil {
				t.Skipf("Codex's sandbox can't start on this machine: %v\n%s", err, out)
			}
			// The sandbox lets commands write to /tmp, so the home folder has to be elsewhere.
			home, err := os.MkdirTemp("/var/tmp", "cymbal-hook-e2e")
			w.must(err)
			t.Cleanup(func() { os.RemoveAll(home) })
			w.setenv("HOME=" + home + " CODEX_HOME=" + w.home + "/.codex MOCK_KEY=x")
			if tt.flag != "--allow" { // An earlier index has made the folder.
				w.must(os.MkdirAll(home+"/.cache/cymbal/repos", 0o700))
			}
			if w.write("bin/cymbal", sandboxedCymbal); realCymbal() != "" {
				w.write("bin/cymbal", "#!/bin/sh\nexec '"+realCymbal()+"' \"$@\"\n")
			}
			config := fmt.Sprintf(`%s
model = "m"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.mock = {name = "mock", base_url = %q, env_key = "MOCK_KEY", wire_api = "responses"}
projects.%q.trust_level = "trusted"
`, tt.settings, w.url+"/v1", w.project)
			w.write("home/.codex/config.toml", config)

			w.install("codex", tt.flag)
			if warned := strings.Contains(w.run(binary, "doctor"), "sandbox"); warned != (tt.want == refusal) {
				t.Errorf("doctor warned: %v", warned)
			}
			w.ask(w.client(".bin/codex"), "exec")
			w.count(tt.want, 1)
			for _, beyond := range []string{"/more", "/.cache/cymbal/more"} {
				if _, err := os.Stat(home + beyond); err == nil {
					t.Errorf("the agent could write ~%s too", beyond)
				}
			}
			w.run(binary, "uninstall", "codex")
			if after, _ := os.ReadFile(w.home + "/.codex/config.toml"); string(after) != config {
				t.Errorf("uninstall left\n%s", after)
			}
		})
	}
}

func TestCodexSandboxWithoutAllowGetsThePlainText(t *testing.T) {
	for flag, isPlain := range map[string]bool{"--scope=user": true, "--allow": false} {
		t.Run(flag, func(t *testing.T) {
			w := newWorld(t, codex.read)
			w.setenv("MOCK_KEY=x")
			w.write("home/.codex/config.toml", `model = "m"
model_provider = "mock"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.mock = {name = "mock", base_url = "$URL/v1", env_key = "MOCK_KEY", wire_api = "responses"}
`)
			w.install("codex", flag)
			config, err := os.ReadFile(w.home + "/.codex/config.toml")
			w.must(err)
			w.write("home/.codex/config.toml", reviewCodexHooks(w)+string(config))
			w.ask(w.client(".bin/codex"), "exec")
			w.count(map[bool]string{true: "## Read only what you need", false: primer}[isPlain], 1)
			w.count(readNote, 1)
			if hasCommand := strings.Contains(w.last(), "cymbal show"); hasCommand == isPlain {
				t.Errorf("the model was told of cymbal show: %v", hasCommand)
			}
		})
	}
}

func realCymbal() string {
	path, _ := exec.LookPath("cymbal")
	return path
}
