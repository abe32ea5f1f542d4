//go:build e2e

// Package e2e proves that the primer and the nudge reach the model in the real
// clients. Run it with e2e/run.
package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cymbal-hook/cymbal-hook/remind"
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
	search   = "rg -n FindUser ."
	longFile = "$PROJECT/long.go"

	nudge    = "`cymbal show FindUser`"
	readNote = "KB of source."
	anyNote  = "To keep your context small, the user"
	output   = "func FindUser() {} // the needle"
)

// primer is the primer's heading, which no note has.
var primer, _, _ = strings.Cut(remind.Primer(), "\n")

// A world is a scratch home folder and repository, and an environment built from nothing.
type world struct {
	*testing.T
	*model
	dir, home, project string
	env                []string

	prompt string   // what the user asks
	flags  []string // more arguments for the client
}

// newWorld also lets the test run in parallel with others, so a test has one world.
func newWorld(t *testing.T, script ...step) *world {
	t.Parallel()
	dir := t.TempDir()
	w := &world{T: t, dir: dir, home: dir + "/home", project: dir + "/project", prompt: prompt}
	w.model = newModel(t, w.project, script...)
	t.Cleanup(w.keep)
	path := []string{dir + "/bin", filepath.Dir(w.find("node")), "/usr/bin", "/bin"}
	w.env = []string{"HOME=" + w.home, "PATH=" + strings.Join(path, ":"), "TMPDIR=" + dir + "/tmp", "SHELL=/bin/bash", "TERM=dumb", "LANG=C.UTF-8"}
	w.write("tmp/.keep", "")
	w.write("home/.keep", "")
	w.write("project/user.go", "package main\n\n"+output+"\n")
	w.write("project/long.go", longSource())
	w.write("bin/cymbal", "#!/bin/sh\nexit 1\n")
	w.write("bin/rg", "#!/bin/sh\necho \"rg $*\" >> "+dir+"/rg.log\nexec "+w.find("rg")+" \"$@\"\n")
	w.run("git", "init", "-q")
	return w
}

// longSource returns 302 lines of Go, of 12 KB.
func longSource() string {
	source := "package main\n\n"
	for i := range 60 {
		source += fmt.Sprintf("// Step%d is one of many%s.\nfunc Step%[1]d(total int) int {\n\treturn total + %[1]d\n}\n\n", i, strings.Repeat(", many", 20))
	}
	return source
}

// keep copies the world, and the model's requests, into the folder that $E2E_KEEP names.
func (w *world) keep() {
	if root := os.Getenv("E2E_KEEP"); root != "" {
		for i, body := range w.bodies() {
			w.must(os.WriteFile(fmt.Sprintf("%s/request-%d.json", w.dir, i+1), []byte(body), 0o644))
		}
		to := filepath.Join(root, strings.ReplaceAll(w.Name(), "/", "-"))
		w.must(errors.Join(os.RemoveAll(to), os.MkdirAll(root, 0o755), exec.Command("cp", "-a", w.dir, to).Run()))
	}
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
	w.must(os.WriteFile(path, []byte(strings.NewReplacer("$URL", w.url, "$PROJECT", w.project).Replace(text)), 0o755))
}

func (w *world) setenv(assignments string) {
	w.env = append(w.env, strings.Fields(strings.ReplaceAll(assignments, "$URL", w.url))...)
}

func (w *world) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(w.Context(), 4*time.Minute)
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

// ask runs a client on the prompt. The last of args may be the flag that takes the prompt.
func (w *world) ask(program string, args ...string) {
	w.Helper()
	at := len(args)
	if args[at-1] == "-p" {
		at--
	}
	w.run(program, slices.Concat(args[:at], w.flags, args[at:], []string{w.prompt})...)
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

// last returns the main agent's last request, which holds the whole history.
func (w *world) last() string {
	w.Helper()
	requests := slices.DeleteFunc(w.sent(), isSubagent)
	if len(requests) == 0 {
		w.Fatal("the model got no request")
	}
	return requests[len(requests)-1]
}

// roles returns the roles of the messages in the last request, which is a chat completion.
func (w *world) roles() string {
	var request struct{ Messages []struct{ Role string } }
	bodies := w.bodies()
	w.must(json.Unmarshal([]byte(bodies[len(bodies)-1]), &request))
	var roles []string
	for _, message := range request.Messages {
		roles = append(roles, message.Role)
	}
	return strings.Join(roles, " ")
}

// count checks how often a text is in the model's last request.
func (w *world) count(text string, want int) {
	w.Helper()
	if got := strings.Count(w.last(), text); got != want {
		request := w.last()
		w.Errorf("%q is in the model's request %d times, want %d. It ends:\n%s", text, got, want, request[max(0, len(request)-600):])
	}
}

// counted checks a row of the stats: the host, its searches, its notes and those followed.
func (w *world) counted(row string) {
	w.Helper()
	if stats := strings.Join(strings.Fields(w.run(binary, "stats")), " "); !strings.Contains(stats, row) {
		w.Errorf("the stats lack %q: %s", row, stats)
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
