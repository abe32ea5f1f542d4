//go:build e2e

// Package e2e proves that the primer and the nudge reach the model in the real
// clients. Run it with e2e/run.
package e2e

import (
	"context"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// binary is cymbal-hook, in a folder whose name needs quoting.
var binary string

func TestMain(m *testing.M) {
	interfaces, err := net.Interfaces()
	if err != nil {
		log.Fatal(err)
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			log.Fatalf("the clients could reach the network through %s; use e2e/run", i.Name)
		}
	}
	dir, err := os.MkdirTemp("", "it's e2e")
	if err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, "cymbal-hook")
	if out, err := exec.Command("go", "build", "-o", binary, "../cmd/cymbal-hook").CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, out)
	}
	status := m.Run()
	os.RemoveAll(dir)
	os.Exit(status)
}

const (
	search = "rg -n FindUser ."

	primer = "cymbal investigate NAME"
	nudge  = "try `cymbal search FindUser`"
	output = "func FindUser() {} // the needle"
)

// A world is a scratch home folder and repository, and an environment built from nothing.
type world struct {
	*testing.T
	*model
	dir, home, project string
	env                []string
}

func newWorld(t *testing.T, script ...step) *world {
	dir := t.TempDir()
	w := &world{T: t, model: newModel(t, script...), dir: dir, home: dir + "/home", project: dir + "/project"}
	path := []string{dir + "/bin", filepath.Dir(w.find("node")), "/usr/bin", "/bin"}
	w.env = []string{"HOME=" + w.home, "PATH=" + strings.Join(path, ":"), "TMPDIR=" + dir + "/tmp", "SHELL=/bin/bash", "TERM=dumb", "LANG=C.UTF-8"}
	w.write("tmp/.keep", "")
	w.write("home/.keep", "")
	w.write("project/user.go", "package main\n\n"+output+"\n")
	w.write("bin/cymbal", "#!/bin/sh\nexit 1\n")
	w.write("bin/rg", "#!/bin/sh\necho \"rg $*\" >> "+dir+"/rg.log\nexec "+w.find("rg")+" \"$@\"\n")
	w.run("git", "init", "-q")
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) find(program string) string {
	path, err := exec.LookPath(program)
	w.must(err)
	return path
}

func (w *world) write(name, text string) {
	path := filepath.Join(w.dir, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o755))
	w.must(os.WriteFile(path, []byte(strings.ReplaceAll(text, "$URL", w.url)), 0o755))
}

func (w *world) setenv(assignments string) {
	w.env = append(w.env, strings.Fields(strings.ReplaceAll(assignments, "$URL", w.url))...)
}

func (w *world) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.Context(), 2*time.Minute)
	w.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.project, w.env, 2*time.Second
	return cmd
}

func (w *world) run(program string, args ...string) string {
	w.Helper()
	out, err := w.command(program, args...).CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", filepath.Base(program), err, out)
	}
	return string(out)
}

// install runs the real installer. A project's hooks need the binary on PATH.
func (w *world) install(args ...string) {
	w.Helper()
	if strings.Contains(strings.Join(args, " "), "project") {
		_ = os.Symlink(binary, w.dir+"/bin/cymbal-hook")
	}
	w.run(binary, append([]string{"install"}, args...)...)
}

// client returns the path of a file that npm installed.
func (w *world) client(path string) string {
	arch := map[string]string{"x86_64": "x64", "aarch64": "arm64"}[strings.TrimSpace(w.run("uname", "-m"))]
	abs, err := filepath.Abs("node_modules/" + strings.ReplaceAll(path, "ARCH", arch))
	w.must(err)
	return abs
}

// last returns the model's last request, which holds the whole history.
func (w *world) last() string {
	w.Helper()
	requests := w.sent()
	if len(requests) == 0 {
		w.Fatal("the model got no request")
	}
	return requests[len(requests)-1]
}

// count checks how often a text is in the model's last request.
func (w *world) count(text string, want int) {
	w.Helper()
	if got := strings.Count(w.last(), text); got != want {
		request := w.last()
		w.Errorf("%q is in the model's request %d times, want %d. It ends:\n%s", text, got, want, request[max(0, len(request)-600):])
	}
}

// ranUnchanged checks that rg got the model's arguments, and the model rg's output.
func (w *world) ranUnchanged() {
	w.Helper()
	if calls, _ := os.ReadFile(w.dir + "/rg.log"); !strings.Contains("\n"+string(calls), "\n"+search+"\n") {
		w.Errorf("rg was run as %q, want %q", calls, search)
	}
	if !strings.Contains(w.last(), output) {
		w.Error("the model didn't get rg's output")
	}
}

// reached checks all that a host with hooks promises.
func (w *world) reached() {
	w.Helper()
	w.count(primer, 1)
	w.count(nudge, 1)
	w.ranUnchanged()
}
