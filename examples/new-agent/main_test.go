//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
)

// The example and the binary each get the same events, in a home of their own.
func TestItAnswersAsTheBinaryDoes(t *testing.T) {
	dir := t.TempDir()
	built, err := exec.Command("go", "build", "-o", dir, ".", "../../cmd/cymbal-hook").CombinedOutput()
	if err := errors.Join(err, cymbaltest.Install(dir+"/fake"), cymbaltest.WriteProject(dir+"/p")); err != nil {
		t.Fatalf("%v: %s", err, built)
	}
	run := func(fields, program string, args ...string) string {
		cmd := exec.Command(dir+"/"+program, args...)
		cmd.Env = []string{"HOME=" + dir + "/home-" + program, "PATH=" + dir + "/fake:/usr/bin:/bin"}
		cmd.Dir = dir + "/p" // the events name no directory
		cmd.Stdin = strings.NewReader(`{"session_id": "s", ` + fields + `}`)
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	shell := func(line string) string { return fmt.Sprintf(`"tool_name": "sh", "tool_input": {"command": %q}`, line) }
	start := func(source string) string { return `"hook_event_name": "SessionStart", "source": "` + source + `"` }

	for _, step := range []struct{ settings, fields, want string }{
		{"", start("startup"), "Read little"},
		{`"ignoreNames": ["Mock*"]`, shell("rg MockUser"), ""},
		{"", shell("rg FindUser"), "cymbal show FindUser"},
		{"", shell("rg FindUser"), ""},
		{"", shell("rg SaveUser"), ""},
		{"", `"tool_name": "open", "tool_input": {"path": "long.go"}`, "14 KB"},
		{"", shell("cymbal show FindUser"), ""},
		{"", shell("rg SaveUser"), ""},
		{"", start("resume"), ""},
		{"", start("compact"), "Read little"},
		{`"mode": "off"`, shell("rg FindUser"), ""},
		{"", shell("rg FindUser"), "cymbal show FindUser"},
	} {
		if err := os.WriteFile(dir+"/p/.cymbal-hook.jsonc", []byte("{"+step.settings+"}"), 0o644); err != nil {
			t.Fatal(err)
		}
		verb := "nudge"
		if strings.Contains(step.fields, "SessionStart") {
			verb = "remind"
		}
		known := strings.NewReplacer(`"sh"`, `"Bash"`, `"open"`, `"Read"`).Replace(step.fields)
		var reply struct {
			HookSpecificOutput struct{ AdditionalContext string }
		}
		_ = json.Unmarshal([]byte(run(known, "cymbal-hook", verb, "--live", "--format=claude-code")), &reply) // silence is no JSON
		got := run(step.fields, "new-agent")
		if diff := cmp.Diff(reply.HookSpecificOutput.AdditionalContext, got); diff != "" {
			t.Errorf("%s (-binary +example):\n%s", step.fields, diff)
		}
		if !strings.Contains(got, step.want) || step.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", step.fields, got, step.want)
		}
	}
}
