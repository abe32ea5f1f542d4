package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFile(t *testing.T) UsersFile {
	f := UsersFile{Path: filepath.Join(t.TempDir(), "f"), Exists: true, Old: "the old text", SpareDir: t.TempDir()}
	must(t, os.WriteFile(f.Path, []byte(f.Old), 0o644))
	return f
}

// holds checks a file's text, and that nothing of ours lies beside it.
func holds(t *testing.T, path, want string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	left, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".*cymbal-hook*"))
	if string(got) != want || len(left) > 0 {
		t.Errorf("%s has %q, want %q; left beside it: %v", path, got, want, left)
	}
}

func TestHardLinksStay(t *testing.T) {
	f := newFile(t)
	must(t, os.Link(f.Path, f.Path+"2"))
	must(t, f.Write([]byte("new"), 0o666))
	holds(t, f.Path+"2", "new")
}

func TestAnotherProgramsChangeStays(t *testing.T) {
	for name, act := range map[string]func(UsersFile) error{
		"rename":   func(f UsersFile) error { return f.Write([]byte("new"), 0o666) },
		"in place": func(f UsersFile) error { return f.writeInPlace([]byte("new"), f.Path) },
		"create":   func(f UsersFile) error { return UsersFile{Path: f.Path}.Write([]byte("new"), 0o666) },
		"remove":   UsersFile.Remove,
	} {
		f := newFile(t)
		must(t, os.WriteFile(f.Path, []byte("theirs"), 0o644))
		if err := act(f); !errors.Is(err, ErrChanged) {
			t.Errorf("%s: got %v", name, err)
		}
		holds(t, f.Path, "theirs")
	}
}

func TestAfterAKilledRun(t *testing.T) {
	for _, tt := range []struct {
		when, temp, backup string
		torn               bool
	}{
		{"before the rename", "new", "", false},
		{"during the copy", "new", "the o", false},
		{"before the write", "new", "the old text", false},
		{"after the write", "the old text", "older", true},
		{"during the write", "the other", "an older text", true},
	} {
		f := newFile(t)
		must(t, os.WriteFile(beside(f.Path, tempSuffix), []byte(tt.temp), 0o600))
		if tt.backup != "" {
			must(t, os.WriteFile(beside(f.Path, copySuffix), []byte(tt.backup), 0o600))
		}
		f.Tidy()
		if err := f.CheckWhole(); !tt.torn {
			must(t, err)
			holds(t, f.Path, "the old text")
		} else if err == nil || !strings.Contains(err.Error(), beside(f.Path, copySuffix)) {
			t.Errorf("killed %s: got %v, want the name of the copy", tt.when, err)
		}
	}
}
