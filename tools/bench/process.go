package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// A process is one way of being called before a shell command.
type process struct {
	name    string
	argv    []string
	command string // the agent's
	session string
	files   int    // in the index, if there is one
	fresh   bool   // each run is the first of its session
	says    string // a part of its note, if it gives one
}

const (
	search = "cd . && rg -n 'func.*FindUser' . | head"
	other  = "cd store && go test ./... | tail -20"
)

// processes times whole runs, from fork to exit, with the payload on a pipe.
func processes(rounds int, peer string) error {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	build := exec.Command("go", "build", "-o", dir, "./cmd/cymbal-hook", "./tools/bench/empty", "./tools/bench/skeleton", "./tools/bench/peak")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return err
	}
	// A live hook only looks for these two.
	if err := os.Symlink("empty", filepath.Join(dir, "cymbal")); err != nil {
		return err
	}
	if err := os.Mkdir(filepath.Join(dir, ".git"), 0o755); err != nil {
		return err
	}

	for name, lines := range map[string]int{"short.go": 150, "long.go": 1000} {
		if err := os.WriteFile(filepath.Join(dir, name), bytes.Repeat([]byte("func FindUser(id int) error { return nil }\n"), lines), 0o644); err != nil {
			return err
		}
	}
	if err := errors.Join(writeIndex(dir, smallIndex), writeIndex(dir, largeIndex)); err != nil {
		return err
	}

	hook := filepath.Join(dir, "cymbal-hook")
	plain, live := []string{hook, "nudge", "--format=claude-code"}, []string{hook, "nudge", "--format=claude-code", "--live"}
	all := []process{
		{name: "empty Go program", argv: []string{filepath.Join(dir, "empty")}},
		{name: "skeleton", argv: append([]string{filepath.Join(dir, "skeleton")}, plain[1:]...)},
		{name: "nudge, a search", argv: plain, command: search, says: "FindUser"},
		{name: "live, no search or read", argv: live, command: other, session: "s"},
		{name: "live, a search for text", argv: live, command: "rg 'not found'", session: "s"},
		{name: "live, a short file", argv: live, command: "cat short.go", session: "s"},
		{name: "live, a repeated search", argv: live, command: search, session: "repeats"},
	}
	for _, files := range []int{smallIndex, largeIndex} {
		all = append(all,
			process{name: fmt.Sprintf("live, a note on a search, %d files", files), argv: live, command: search, files: files, fresh: true, says: "is defined at"},
			process{name: fmt.Sprintf("live, a note on a read, %d files", files), argv: live, command: "sed -n 1,600p long.go", files: files, fresh: true, says: "outline long.go"},
		)
	}
	if peer != "" {
		all = append(all, process{name: "cymbal hook nudge", argv: []string{peer, "hook", "nudge"}, command: "rg -n FindUser .", says: "FindUser"})
	}
	// Both sessions have had a note. Five calls later, the hook stops writing about it.
	for _, session := range []string{"s", "repeats"} {
		for _, command := range []string{search, other, other, other, other, other} {
			process{argv: live, command: command, session: session}.run(dir)
		}
	}

	var tasks []func()
	for _, p := range all {
		p.run(dir) // The first look-up reads the index from disk, and may time out.
		if !p.saysItsNote(dir) {
			return fmt.Errorf("%s: it says %q, so the wrong path would be timed", p.name, p.run(dir))
		}
		copies, err := p.copies(dir)
		if err != nil {
			return err
		}
		tasks = append(tasks, func() { copies[rand.IntN(len(copies))].run(dir) })
	}
	times := race(rounds, tasks...)

	row("", "%8s %10s %8s %9s", "ms", "/skeleton", "/empty", "peak MB")
	for i, p := range all {
		p.argv = append([]string{filepath.Join(dir, "peak")}, p.argv...)
		peak, _ := strconv.Atoi(string(p.run(dir)))
		row(p.name, "%8.2f %10.2f %8.2f %9.1f", times[i]*1e3, times[i]/times[1], times[i]/times[0], float64(peak)/1e6)
	}
	return nil
}

func (p process) saysItsNote(dir string) bool {
	reply := string(p.run(dir))
	return strings.Contains(reply, p.says) && (reply == "") == (p.says == "")
}

// copies returns p with several copies of its binary. Where one copy happens to lie in
// the page cache moves its time by a few percent.
func (p process) copies(dir string) (copies []process, err error) {
	binary, err := os.ReadFile(p.argv[0])
	for i := 0; i < 8 && err == nil; i++ {
		path := filepath.Join(dir, fmt.Sprint(p.name, i))
		err = os.WriteFile(path, binary, 0o755)
		p.argv = append([]string{path}, p.argv[1:]...)
		copies = append(copies, p)
	}
	return copies, err
}

func (p process) run(dir string) []byte {
	if p.fresh {
		p.session = fmt.Sprint(rand.Uint64())
	}
	var out bytes.Buffer
	cmd := exec.Command(p.argv[0], p.argv[1:]...)
	cmd.Args[0] = "hook" // or the copies would count as separate installs
	cmd.Dir, cmd.Env, cmd.Stdout = dir, []string{"HOME=" + dir, "PATH=" + dir}, &out
	if p.files > 0 {
		cmd.Env = append(cmd.Env, "CYMBAL_DB="+indexPath(dir, p.files))
	}
	cmd.Stdin = strings.NewReader(fmt.Sprintf(
		`{"session_id":%q,"cwd":%q,"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":%q}}`, p.session, dir, p.command))
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s: %v", p.argv, err)
	}
	return out.Bytes()
}
