// Package cymbaltest gives tests a sample project, its index, and a stand-in for cymbal.
package cymbaltest

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed testdata
var files embed.FS

const steps = 75 // the functions in long.go

// Install puts a shell script named cymbal in dir. It logs each call's arguments to
// dir/calls. If dir/fault exists, it first runs the shell code in that file.
func Install(dir string) error {
	version, _ := files.ReadFile("testdata/version.json")
	script, _ := files.ReadFile("testdata/cymbal.sh")
	return errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "version.json"), version, 0o644),
		os.WriteFile(filepath.Join(dir, "calls"), nil, 0o644),
		os.WriteFile(filepath.Join(dir, "cymbal"), script, 0o755),
	)
}

// WriteProject writes the sample repository to dir. Its file long.go has 300 lines and
// 14 KB: a function of 4 lines starts at line 1, 5, 9 and so on.
func WriteProject(dir string) error {
	archive, _ := files.ReadFile("testdata/project.txtar")
	long := ""
	for i := range steps {
		long += fmt.Sprintf("func Step%d() {\n%s}\n", i, strings.Repeat("\tprintln(`"+strings.Repeat("-", 72)+"`)\n", 2))
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, ".git"), 0o755),
		txtar.Write(txtar.Parse(archive), dir),
		os.WriteFile(filepath.Join(dir, "long.go"), []byte(long), 0o644),
	)
}

// WriteReleasedState writes the state folder that a release left, with a session "released".
func WriteReleasedState(dir, release string) error {
	state, _ := fs.Sub(files, "testdata/state/"+release)
	return os.CopyFS(dir, state)
}
