package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
)

// version is set by the release build. Other builds go by the module's version.
var version string

type versionCmd struct{}

func (versionCmd) Run() error {
	module := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	_, err := fmt.Println("cymbal-hook", cmp.Or(version, module, "(devel)"))
	return err
}
