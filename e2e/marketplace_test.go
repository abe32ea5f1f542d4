//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The clients that take the repository as a plugin marketplace.
var pluginClients = []struct {
	client
	program func(*world) string
	add     string // the verb that installs a plugin
}{
	{claude, claudeProgram, "install"},
	{copilot, copilotProgram, "install"},
	{codex, func(w *world) string { return w.client(".bin/codex") }, "add"},
}

func TestMarketplace(t *testing.T) {
	for _, c := range pluginClients {
		withPlugin := func(t *testing.T, script ...step) *world {
			w := c.newWorld(t, script...)
			repository, err := filepath.Abs("..")
			w.must(err)
			w.run(c.program(w), "plugin", "marketplace", "add", repository)
			w.run(c.program(w), "plugin", c.add, "cymbal-hook@cymbal-hook")
			return w
		}
		t.Run(c.name+"/alone", func(t *testing.T) {
			w := withPlugin(t, c.shell, c.subagent)
			w.delegate(c.shell)
			w.must(os.Symlink(binary, w.dir+"/bin/cymbal-hook"))
			c.run(w)
			w.subagentGot(true)
			w.reached()
			if report := w.run(binary, "doctor"); !strings.Contains(report, "plugin") {
				t.Errorf("doctor doesn't know of the plugin:\n%s", report)
			}
		})
		// At project scope the two command lines are the same.
		for _, scope := range []string{"user", "project"} {
			t.Run(c.name+"/beside "+scope, func(t *testing.T) {
				w := withPlugin(t, c.shell)
				w.install(c.host, "--scope", scope)
				_ = os.Symlink(binary, w.dir+"/bin/cymbal-hook") // a project's install has made it
				c.run(w)
				w.reached()
			})
		}
		t.Run(c.name+"/no binary", func(t *testing.T) {
			w := withPlugin(t, c.shell)
			c.run(w)
			w.ranUnchanged()
			w.count(primer, 0)
			w.count("cymbal-hook: command not found", 0)
			w.count("cymbal-hook: not found", 0)
		})
	}
}
