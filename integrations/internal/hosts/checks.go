package hosts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// This file has the checks that several hosts share.

// switchedOff reports it if a setting has the value that turns hooks off.
func switchedOff(s site, layers hostconfig.Layers, key string, off bool) []problem {
	v := layers.First(key)
	if v.Any != off {
		return nil
	}
	fix := fmt.Sprintf("set it to %v", !off)
	if !disk.IsWithin(s.Home, v.File) && !disk.IsWithin(s.Root, v.File) {
		fix = "ask whoever manages this computer; without hooks, `cymbal-hook install agents-md` still gives the primer"
	}
	return []problem{target.Broken.At(v.File, fmt.Sprintf("%s is %v, which turns the hooks off", key, off), fix)}
}

// asksFirst is for a host whose rules can't keep cymbal to source files, so that we add
// none. It says how the user can, unless the given settings of theirs name cymbal already.
func asksFirst(name, how string, settings []hostconfig.Value) []problem {
	if slices.ContainsFunc(settings, func(v hostconfig.Value) bool {
		return strings.Contains(strings.ReplaceAll(fmt.Sprint(v.Any), hookline.Name, ""), "cymbal")
	}) {
		return nil
	}
	return []problem{target.Notice.At("", name+" asks before each cymbal command, and --allow adds no rule there, because it would let cymbal print any file in the repository",
		"to allow that, "+how)}
}

// enablingPlugin returns the settings file that turns our marketplace plugin on, or "". The
// first file that mentions the plugin decides. Its id is NAME@MARKETPLACE, of any marketplace.
func enablingPlugin(layers hostconfig.Layers, key string) string {
	for _, layer := range layers {
		var states []bool
		for id, value := range layer.Get(key).Members() {
			if strings.HasPrefix(id, hookline.Name+"@") {
				states = append(states, value != false && layer.Get(key, id, "enabled").Any != false)
			}
		}
		if slices.Contains(states, true) {
			return layer.File
		} else if len(states) > 0 {
			break
		}
	}
	return ""
}

// inProject returns the advice, unless the site is the user's.
func inProject(s site, advice string) []string {
	if s.Scope == user {
		return nil
	}
	return []string{advice}
}

// sandboxStops reports it if cymbal can't write its index in the host's sandbox.
func sandboxStops(s site, host, name string) []problem {
	box := s.Sandbox(host)
	if box.Fix == "" || box.Unlisted && s.Allow && !s.IsCommitted() { // In a dry run the folder isn't in the file.
		return nil
	}
	return []problem{target.Pending.At(box.File, "in "+name+"'s sandbox cymbal can't write its index, so the agent gets the budget without cymbal", box.Fix)}
}
