//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSDKExamples(t *testing.T) {
	for name, example := range map[string]struct{ runner, path string }{
		"Go":         {"env", "../.tools/openai-go"},
		"JavaScript": {"node", "../examples/openai-agents-js/agent.js"},
	} {
		t.Run(name, func(t *testing.T) {
			call := step{"shell", object{"command": search}}
			w := newWorld(t, call, call)
			w.must(os.Symlink(binary, w.dir+"/bin/cymbal-hook"))
			w.setenv("OPENAI_BASE_URL=$URL/v1 OPENAI_API_KEY=x OPENAI_AGENTS_DISABLE_TRACING=1")
			path, err := filepath.Abs(example.path)
			w.must(err)
			if answer := w.run(example.runner, path, prompt); answer != "Done.\n" {
				t.Errorf("it printed %q", answer)
			}
			w.reached()
			w.count(output, 2)
		})
	}
}

// The wrapper is the first Python block in the docs.
func TestPythonWrapper(t *testing.T) {
	w := newWorld(t)
	docs, err := os.ReadFile("../docs/library.md")
	w.must(err)
	_, code, _ := strings.Cut(string(docs), "```python\n")
	code, _, _ = strings.Cut(code, "```")
	w.write("project/cymbal_hook.py", code)
	w.run(w.find("mypy"), "--strict", "cymbal_hook.py")
	w.run(w.find("pyflakes3"), "cymbal_hook.py")

	const script = `from cymbal_hook import primer, with_nudge
print(primer("s"))
for _ in range(2): print(with_nudge("s", "` + search + `", "output"))`
	if got := w.run("/usr/bin/env", "python3", "-c", script); got != "\noutput\noutput\n" {
		t.Errorf("without the binary: %q", got)
	}
	w.must(os.Symlink(binary, w.dir+"/bin/cymbal-hook"))
	got := w.run("/usr/bin/env", "python3", "-c", script)
	if !strings.Contains(got, primer) || strings.Count(got, nudge) != 1 || !strings.HasSuffix(got, "\noutput\n") {
		t.Errorf("got %q", got)
	}
}
