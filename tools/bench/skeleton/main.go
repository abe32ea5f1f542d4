// Command skeleton is the yardstick: it links cymbal-hook's dependencies, parses eight
// commands' flags and one line, and decides nothing.
package main

import (
	"os"
	"strings"

	"github.com/alecthomas/kong"
	_ "github.com/aymanbagabas/go-udiff"
	_ "github.com/dlclark/regexp2/v2/syntax"
	_ "github.com/goccy/go-yaml/parser"
	_ "github.com/gofrs/flock"
	_ "github.com/tailscale/hujson"
	"mvdan.cc/sh/v3/syntax"
)

type hook struct {
	Format  string
	Live    bool
	Command []string `arg:"" optional:""`
}

type wiring struct {
	Hosts  []string `arg:"" optional:""`
	Scope  string
	DryRun bool
}

type report struct{ JSON bool }

func main() {
	var cli struct {
		Nudge, Remind, Explain hook     `cmd:""`
		Install, Uninstall     wiring   `cmd:""`
		Doctor, Stats          report   `cmd:""`
		Version                struct{} `cmd:""`
	}
	kong.Parse(&cli)
	if _, err := syntax.NewParser().Parse(strings.NewReader("cd store && rg -n 'func.*FindUser' . | head"), ""); err != nil {
		os.Exit(1)
	}
}
