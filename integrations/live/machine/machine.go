// Package machine sets up a [live.Engine] as the installed hook has it: with the user's
// settings and state folder, the real cymbal and the clock.
//
// A program that uses it shares the hook's pacing and statistics, and is silenced by
// cymbal-hook off.
package machine

import (
	"os"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations"
	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// Engine returns the installed hook's engine. It reads nothing until it has to.
func Engine() *live.Engine {
	return &live.Engine{
		Store: folder{}, Disk: live.Disk{}, Index: cymbal.Client{}, Settings: Settings,
		Now: time.Now, Elsewhere: isToldElsewhere, Count: count,
	}
}

// Rehearsal returns an engine that decides as [Engine] does, but leaves no trace. What it
// would have stored lasts only as long as it does.
func Rehearsal() *live.Engine {
	e := Engine()
	e.Store, e.Index, e.Count = &scratch{}, cymbal.Client{NoState: true}, nil
	return e
}

// Event returns the event for a payload that came to a hook with the given --format.
func Event(format formats.Format, p formats.Payload) live.Event {
	// Installs differ in their format, in the path that they run, or in being the plugin.
	install := string(format) + "\x00" + os.Args[0]
	if os.Getenv(protocol.PluginVariable) != "" {
		install += "\x00plugin"
	}
	return live.Event{Payload: p, Host: string(format.Caller(p, os.Getenv)), Install: install}
}

// Settings returns the user's and the project's settings for a repository, and whether
// cymbal can serve it.
func Settings(repository string) live.Settings {
	c, _ := config.Load(repository) // a broken source is passed over, and doctor names it
	s := live.Settings{
		Off: c.Mode == config.Off, PrimerOnly: c.Mode == config.Remind, NoIndex: !c.Index,
		Ignore: nudge.Ignore{Root: repository, Paths: c.IgnorePaths, Names: c.IgnoreNames},
	}
	if state.FindCymbal() == "" {
		s.Obstacle = live.NoCymbal
	} else if repository == "" && os.Getenv("CYMBAL_DB") == "" {
		s.Obstacle = live.NoRepository
	}
	return s
}

// isToldElsewhere reports whether another of our installs gives the event's text: the host's
// own hook for a note, or its rules file for the primer.
func isToldElsewhere(event live.Event) bool {
	for i := range protocol.Hosts {
		host := &protocol.Hosts[i]
		// The host runs another's hook here, at an event where it may drop the text.
		isGuest := host.Guest.MayDropNotes && strings.HasPrefix(event.Install, host.Guest.Of+"\x00")
		switch {
		case host.Format != event.Host:
		case event.Moment == formats.ToolCall && isGuest:
			hooks, _ := integrations.Wired(host.Name, event.Dir)
			return hooks
		case event.Moment != formats.ToolCall && host.ReadsRules:
			_, rules := integrations.Wired(host.Name, event.Dir)
			return rules
		}
	}
	return false
}

// statsWait is long because every session shares the file. Each holds it for about a
// millisecond, so only a process that is stopped can use it up.
const statsWait = time.Second

// count adds to the host's statistics.
func count(event live.Event, add live.Counts) {
	missing := state.FindCymbal() == ""
	_ = state.StatsFile.Update(statsWait, func(all *map[string]state.HostStats) {
		if *all == nil {
			*all = map[string]state.HostStats{}
		}
		old := (*all)[event.Host]
		(*all)[event.Host] = state.HostStats{
			Searches: old.Searches + add.Chances, Nudges: old.Nudges + add.Notes, Followed: old.Followed + add.Followed,
			LastHeard: time.Now().UTC().Truncate(time.Second), CymbalMissing: missing,
		}
	})
}
