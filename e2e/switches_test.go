//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"
)

// Doctor must fail exactly where the real client runs no hook.
func TestHooksTurnedOff(t *testing.T) {
	const off = `{"disableAllHooks": true}`
	for _, tt := range []struct{ client, file, text string }{
		{"ClaudeCode", "project/.claude/settings.local.json", off},
		{"Copilot", "project/.github/copilot/settings.json", off},
		{"Codex", "project/.codex/config.toml", "features.hooks = false"},
		{"Gemini", "project/.gemini/settings.json", `{"hooksConfig": {"enabled": false}}`},
	} {
		t.Run(tt.client, func(t *testing.T) {
			c, w := clients[slices.IndexFunc(clients, func(c client) bool { return c.name == tt.client })], newWorld(t)
			for name, text := range c.files {
				w.write(name, text)
			}
			w.install(c.host, "--scope", "user")
			w.write(tt.file, tt.text)
			c.run(w)
			w.count(primer, 0)
			if out, err := w.command(binary, "doctor").CombinedOutput(); err == nil || !strings.Contains(string(out), "turns the hooks off") {
				t.Errorf("doctor said:\n%s", out)
			}
		})
	}
}

// Doctor has to read the record that Codex keeps of a hook that is turned off.
func TestCodexHookTurnedOff(t *testing.T) {
	w := newWorld(t)
	w.install("codex")
	w.write("home/.codex/config.toml", strings.ReplaceAll(reviewCodexHooks(w), ".trusted_hash =", ".enabled = false #"))
	out, _ := w.command(binary, "doctor").CombinedOutput()
	if !strings.Contains(string(out), "the PreToolUse hook is turned off") {
		t.Errorf("doctor said:\n%s", out)
	}
}
