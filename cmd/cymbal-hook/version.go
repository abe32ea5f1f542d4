package main

import (
	"cmp"
	"runtime/debug"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
)

// version is set by the release build. Other builds go by the module's version.
var version string

type versionCmd struct{}

func (versionCmd) Run() error {
	module := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return show(display.Lines("cymbal-hook " + cmp.Or(version, module, "(devel)")))
}
