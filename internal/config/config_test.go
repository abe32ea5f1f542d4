package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// scratch gives the test a home of its own, and returns a new repository.
func scratch(t *testing.T) (root string) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(dir, "config"))
	t.Setenv("XDG_STATE_HOME", filepath.Join(dir, "state"))
	t.Setenv(modeVariable, "")
	root = filepath.Join(dir, "repo")
	write(t, filepath.Join(root, ".git", "HEAD"), "")
	return root
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestLimits(t *testing.T) {
	patterns := func(count, size int) string {
		return `{"ignoreNames": [` + strings.Repeat(`"`+strings.Repeat("a", size)+`",`, count) + "]}"
	}
	var keys strings.Builder
	for i := range maxItems {
		fmt.Fprintf(&keys, `, "k%d": 0`, i)
	}
	tests := []struct {
		text, problem string
		patterns      int
	}{
		{patterns(200, 200), "", 200},
		{patterns(201, 1), `line 1, column 17: "ignoreNames" must be a list of at most 200 patterns`, 200},
		{fmt.Sprintf("%65536s", patterns(1, 1)), "", 1},
		{fmt.Sprintf("%65537s", patterns(1, 1)), "it is over the limit of 64 KiB; make it smaller", 0},
		{`{"ignoreNames": ["a"]` + keys.String() + "}", "it has 201 keys, and the limit is 200", 0},
	}
	for _, tt := range tests {
		root := scratch(t)
		write(t, filepath.Join(root, ".cymbal-hook.jsonc"), tt.text)
		c, problems := Load(root)
		var problem string
		for _, p := range problems {
			problem += p.Err.Error()
		}
		if problem != tt.problem || len(c.IgnoreNames) != tt.patterns {
			t.Errorf("got %d patterns and %q, want %d and %q", len(c.IgnoreNames), problem, tt.patterns, tt.problem)
		}
	}
}

func TestTheUsersChoiceStands(t *testing.T) {
	for _, tt := range []struct {
		user, project, want string
		problems            int
	}{
		{`{"mode": "off", "ignorePaths": ["[", "a", 1]}`, "", "off true [a]", 2},
		{`{"ignorePaths": "a", "index": 0, "mode": "Off"}`, "", "off true []", 2},
		{`{"mode": "off" "index": true}`, "", "off true []", 1},
		{`{"mode": "off", "mode": "off"}`, "", "off true []", 1},
		{`{mode: 'OFF'}`, "", "off true []", 1},
		{`{"mode": "remind",,}`, "", "remind true []", 1},
		{`{"ignorePaths": ["office"],,}`, "", "full true []", 1},
		{"\xff\xfe" + strings.Join(strings.Split(`{"index": false}`, ""), "\x00") + "\x00", "", "full false []", 0},
		{"\uFEFF" + `{"index": false}`, "", "full false []", 0},
		{`{"mode": " off "}`, "", "off true []", 0},
		{`{"Mode": "off", "IgnorePaths": ["a"]}`, "", "off true [a]", 0},
		{`{"mode": "off."}`, "", "off true []", 1},
		{`{"mode": "loud", "index": false}`, "", "full false []", 1},
		{`{"index": false`, "", "full true []", 1},
		{`{"mode": "remind", "index": false}`, `{"mode": "full", "index": true}`, "remind false []", 0},
		{`{"mode": "off"}`, `{"mode": "remind"}`, "off true []", 0},
		{`{"mode": "full", "ignorePaths": ["a"]}`, `{"mode": "remind", "index": false, "ignorePaths": ["b"]}`, "remind false [a b]", 0},
	} {
		root := scratch(t)
		write(t, files(root)[0], tt.user)
		write(t, files(root)[1], tt.project)
		c, problems := Load(root)
		if got := fmt.Sprint(c.Mode, " ", c.Index, c.IgnorePaths); got != tt.want || len(problems) != tt.problems {
			t.Errorf("%s, %s: got %s, %v", tt.user, tt.project, got, problems)
		}
	}
}
