// Package cymbaltest gives tests a stand-in for cymbal, and the project that its
// replies were recorded in.
package cymbaltest

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed testdata
var files embed.FS

// Install puts a shell script named cymbal in dir. It logs each call's arguments to
// dir/calls. If dir/fault exists, it first runs the shell code in that file.
func Install(dir string) error {
	replies, _ := fs.Sub(files, "testdata/replies")
	script, _ := files.ReadFile("testdata/cymbal.sh")
	return errors.Join(
		os.CopyFS(filepath.Join(dir, "replies"), replies),
		os.WriteFile(filepath.Join(dir, "calls"), nil, 0o644),
		os.WriteFile(filepath.Join(dir, "cymbal"), script, 0o755),
	)
}

// WriteProject writes the sample repository to dir. Its file long.go has 300 lines.
func WriteProject(dir string) error {
	archive, _ := files.ReadFile("testdata/project.txtar")
	long := "package project\n\nfunc Long() {\n" + strings.Repeat("\tprintln()\n", 296) + "}\n"
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, ".git"), 0o755),
		txtar.Write(txtar.Parse(archive), dir),
		os.WriteFile(filepath.Join(dir, "long.go"), []byte(long), 0o644),
	)
}

// WriteReleasedState writes a state folder of version 1, as its first release left it.
// In the session "released" the agent searched for Aaa, ran cymbal show Asked, and
// searched for Bbb, Ccc, Ddd and Eee. Its subagent "sub" searched for Sub.
func WriteReleasedState(dir string) error {
	state, _ := fs.Sub(files, "testdata/state-v1")
	return os.CopyFS(dir, state)
}
