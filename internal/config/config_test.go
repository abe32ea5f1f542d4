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
	for i := range maxKeys {
		fmt.Fprintf(&keys, `, "k%d": 0`, i)
	}
	tests := []struct {
		text, problem string
		patterns      int
	}{
		{patterns(200, 200), "", 200},
		{patterns(201, 1), `line 1, column 17: "ignoreNames" has 201 patterns, and the limit is 200`, 0},
		{patterns(1, 201), `line 1, column 18: a pattern in "ignoreNames" is over the limit of 200 bytes`, 0},
		{fmt.Sprintf("%65536s", patterns(1, 1)), "", 1},
		{fmt.Sprintf("%65537s", patterns(1, 1)), "it is over the limit of 64 KiB for settings", 0},
		{`{"ignoreNames": ["a"]` + keys.String() + "}", "it has 51 keys, and the limit is 50", 0},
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
