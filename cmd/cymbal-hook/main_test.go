package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cymbal-hook/cymbal-hook/internal/cymbaltest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cymbal-hook": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			// A cymbal on the developer's PATH must stay out of it.
			self, err := exec.LookPath("cymbal-hook")
			path := []string{filepath.Join(env.WorkDir, "fake"), filepath.Dir(self), "/usr/bin", "/bin"}
			env.Setenv("PATH", strings.Join(path, string(filepath.ListSeparator)))
			env.Setenv("SELF", self)
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("STATE", filepath.Join(env.WorkDir, "home/.local/state/cymbal-hook"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return errors.Join(err, os.MkdirAll(env.Getenv("HOME"), 0o755))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "project": project, "index": index, "released-state": releasedState},
	})
}

// fails is exec for a command that must exit 1. "! exec" would accept 2 as well.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[0], args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		ts.Fatalf("got %v, want exit status 1", err)
	}
}

// project enters a sample repository, p, and puts a stand-in for cymbal in fake.
func project(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(cymbaltest.Install(ts.MkAbs("fake")))
	ts.Check(cymbaltest.WriteProject(ts.MkAbs("p")))
	ts.Check(ts.Chdir("p"))
}

// index makes the sample repository's index, and names it in $CYMBAL_DB.
func index(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv("CYMBAL_DB", ts.MkAbs("../index.db"))
	ts.Check(cymbaltest.WriteIndex(ts.Getenv("CYMBAL_DB"), ts.MkAbs(".")))
}

func releasedState(ts *testscript.TestScript, _ bool, release []string) {
	ts.Check(cymbaltest.WriteReleasedState(ts.Getenv("STATE"), release[0]))
}

func TestStdinThatStaysOpen(t *testing.T) {
	tests := []struct{ args, input, want string }{
		{"nudge", `{"tool_name":"Bash","tool_input":{"command":"rg FindUser"}}`, "cymbal search FindUser"},
		{"nudge", `{"tool_name":"Bash","tool_input":{"command":"rg FindUser"}`, ""},
		{"nudge", "", ""},
		{"remind --format=claude-code", "", "SessionStart"},
	}
	for _, tt := range tests {
		t.Run(tt.args, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command("cymbal-hook", strings.Fields(tt.args)...)
			stdin, err := cmd.StdinPipe()
			if err != nil {
				t.Fatal(err)
			}
			if _, err := io.WriteString(stdin, tt.input); err != nil {
				t.Fatal(err)
			}
			out, err := cmd.CombinedOutput()
			if err != nil || !strings.Contains(string(out), tt.want) || tt.want == "" && len(out) > 0 {
				t.Errorf("got %q, %v; want %q", out, err, tt.want)
			}
		})
	}
}

func TestHostThatStoppedListening(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	r.Close()
	cmd := exec.Command("cymbal-hook", "nudge", "--", "rg FindUser")
	cmd.Stdout = w
	if err := cmd.Run(); err != nil {
		t.Errorf("got %v, want exit status 0", err)
	}
}

func TestPanicNeverExitsTwo(t *testing.T) {
	for command, want := range map[string]int{"nudge": 0, "remind": 1} {
		if got := guard([]string{command}, func([]string) error { panic("boom") }); got != want {
			t.Errorf("%s exits %d after a panic, want %d", command, got, want)
		}
	}
}
