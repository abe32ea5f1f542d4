package integrations

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
)

// TestMain builds the binary. It also fixes the seed, so that a run can be repeated;
// -rapid.seed overrides that.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	dir, err := os.MkdirTemp("", "cymbal-hook")
	if err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, hookline.Name)
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if out, err := exec.Command("go", "build", "-o", binary, "../cmd/cymbal-hook").CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, out)
	}
	status := m.Run()
	os.RemoveAll(dir)
	os.Exit(status)
}

// binary is a build of the real command, for tests that run what was installed.
var binary string

// needsUnix skips a test that depends on sh, or on how Unix treats files.
func needsUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("this test needs Unix")
	}
}

// link makes a symbolic link, or skips the test.
func (s *sandbox) link(target, name string) {
	if runtime.GOOS == "windows" {
		s.Skip("this test needs a symbolic link, which on Windows takes a privilege")
	}
	s.must(os.Symlink(target, s.path(name)))
}

// provide puts the real binary at each of the paths.
func (s *sandbox) provide(paths ...string) {
	for _, path := range paths {
		s.must(os.MkdirAll(filepath.Dir(s.path(path)), 0o755))
		s.link(binary, path)
	}
}

// script writes an executable shell script.
func (s *sandbox) script(name, code string) {
	s.write(tree{name: "#!/bin/sh\n" + code + "\n"})
	s.must(os.Chmod(s.path(name), 0o755))
}

// edit replaces texts in a file, as its user might. Each must be there.
func (s *sandbox) edit(name string, oldNew ...string) {
	s.Helper()
	for i := 0; i < len(oldNew); i += 2 {
		s.has(s.read(name), oldNew[i])
	}
	s.write(tree{name: strings.NewReplacer(oldNew...).Replace(s.read(name))})
}

// doctor returns the findings on hosts' files, one a line.
func (s *sandbox) doctor() string {
	s.Helper()
	findings, err := Doctor(s.opts)
	s.must(err)
	var lines []string
	for _, f := range findings {
		if f.Scope != "" {
			lines = append(lines, fmt.Sprintf("%s %s (%s): %s; %s", f.Level, f.Host, f.Scope, f.Text, f.Fix))
		}
	}
	return strings.Join(lines, "\n")
}

// tree maps paths in a sandbox to contents. A folder's path ends in a slash, and a
// link's contents are "-> target".
type tree map[string]string

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(string, ...any)
	Skip(...any)
}

// A sandbox has a home folder, home/, and a repository, p/.
type sandbox struct {
	failer
	dir  string
	opts Options
}

func newSandbox(t *testing.T, files tree) *sandbox {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(`XDG_STATE_HOME XDG_CONFIG_HOME LOCALAPPDATA APPDATA CLAUDE_CONFIG_DIR CODEX_HOME
		GEMINI_CLI_HOME COPILOT_HOME CLINE_DIR CONTINUE_GLOBAL_DIR OPENCODE_CONFIG_DIR XDG_CACHE_HOME CYMBAL_CACHE_DIR`) {
		t.Setenv(name, "")
	}
	s := &sandbox{failer: t, dir: dir}
	hostconfig.SystemRoot = s.path("system")
	if runtime.GOOS == "windows" { // The cache folder has no default there.
		t.Setenv("CYMBAL_CACHE_DIR", s.path("home/.cache"))
	}
	t.Setenv("HOME", s.path("home"))
	t.Setenv("USERPROFILE", s.path("home"))
	t.Setenv("PATH", s.path("bin"))
	s.opts = Options{Dir: s.path("p/sub"), Program: s.path("my bin/cymbal-hook")}
	s.write(tree{"home/": "", "p/.git/": "", "p/sub/": ""})
	s.write(files)
	return s
}

func (s *sandbox) path(name string) string { return filepath.Join(s.dir, name) }

func (s *sandbox) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatalf("%v", err)
	}
}

func (s *sandbox) write(files tree) {
	for name, text := range files {
		s.must(os.MkdirAll(filepath.Dir(s.dir+"/"+name), 0o755))
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			s.link(target, name)
		} else if !strings.HasSuffix(name, "/") {
			s.must(os.WriteFile(s.path(name), []byte(text), 0o644))
		}
	}
}

func (s *sandbox) snapshot() tree {
	files := tree{}
	s.must(fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if target, notLink := os.Readlink(s.path(name)); notLink == nil {
			files[name] = "-> " + target
		} else if entry.IsDir() {
			files[name+"/"] = ""
		} else {
			files[name] = s.read(name)
		}
		return err
	}))
	return files
}

func (s *sandbox) read(name string) string {
	s.Helper()
	text, err := os.ReadFile(s.path(name))
	s.must(err)
	return string(text)
}

func (s *sandbox) at(scope Scope) *sandbox {
	scoped := *s
	scoped.opts.Scope = scope
	return &scoped
}

func (s *sandbox) succeed(results []Result, err error) []Result {
	s.Helper()
	s.must(err)
	for _, r := range results {
		s.must(r.Err)
	}
	return results
}

func (s *sandbox) install(hosts ...string) []Result {
	s.Helper()
	return s.succeed(Install(s.opts, hosts...))
}

func (s *sandbox) uninstall(hosts ...string) []Result {
	s.Helper()
	return s.succeed(Uninstall(s.opts, hosts...))
}

// uninstallAll returns what is left in other projects.
func (s *sandbox) uninstallAll() string {
	s.Helper()
	results, elsewhere, err := UninstallAll(s.opts)
	s.succeed(results, err)
	return strings.Join(elsewhere, " ")
}

func (s *sandbox) loseReceipt() { s.must(os.RemoveAll(s.path("home/.local"))) }

func (s *sandbox) is(want tree) {
	s.Helper()
	if diff := cmp.Diff(want, s.snapshot()); diff != "" {
		s.Fatalf("files (-want +got):\n%s", diff)
	}
}

func (s *sandbox) has(text string, wants ...string) {
	s.Helper()
	for _, want := range wants {
		if rest, absent := strings.CutPrefix(want, "!"); strings.Contains(text, rest) == absent {
			s.Fatalf("want %q in:\n%s", want, text)
		}
	}
}

// changed lists the files of the results, relative to the sandbox.
func (s *sandbox) changed(results []Result) string {
	var names []string
	for _, r := range results {
		for _, c := range r.Changes {
			names = append(names, filepath.ToSlash(strings.TrimPrefix(c.Path, s.dir))[1:])
		}
	}
	return strings.Join(names, " ")
}

// said returns the messages and the steps of the last result.
func said(results []Result) string {
	last := results[len(results)-1]
	return strings.Join(append(last.Messages, last.Steps...), "\n")
}

// Users' files have these, so they are spelt out.
const (
	managedLine       = " Managed by cymbal-hook: install rewrites this file, and uninstall removes it."
	cymbalsPluginLine = "// cymbal-hook managed by cymbal"
)

const cymbalsHook = "cymbal's own hook is here, and would fire as well as ours"

// list returns a list of strings in a settings file.
func (s *sandbox) list(name, key string) []string {
	return hostconfig.Read(s.path(name)).First(key).Texts()
}
