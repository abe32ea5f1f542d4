// Package machine sets up a [live.Engine] as the installed hook has it: with the user's
// settings and state folder, the real cymbal and the clock.
//
// A program that uses it shares the hook's pacing and statistics, and is silenced by
// cymbal-hook off.
package machine

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/live"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// Engine returns the installed hook's engine.
func Engine() *live.Engine {
	state.RemoveIndexCopies()
	e := Rehearsal()
	e.Store, e.Count = folder{}, count
	return e
}

// Rehearsal returns an engine that decides as [Engine] does, but stores nothing.
func Rehearsal() *live.Engine {
	return &live.Engine{Store: readOnly{}, Disk: live.Disk{}, Index: cymbal.Client{}, Settings: Settings, Now: time.Now, Host: hostSettings{}}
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
	return live.Settings{
		Off: c.Mode == config.Off, PrimerOnly: c.Mode == config.Remind, NoIndex: !c.Index,
		Ignore: nudge.Ignore{Paths: c.IgnorePaths, Names: c.IgnoreNames}, Obstacle: obstacle(repository),
	}
}

// hostSettings is the [live.Host] that reads the settings files of this machine's agents.
type hostSettings struct{}

// IsToldElsewhere looks for the host's own hook at a call, and for its rules file at a start.
func (hostSettings) IsToldElsewhere(event live.Event) bool {
	i := slices.IndexFunc(protocol.Hosts, func(h protocol.Host) bool { return h.Format == event.Host })
	if i < 0 {
		return false
	}
	host := &protocol.Hosts[i]
	if event.Moment != formats.ToolCall {
		return host.ReadsRules && hostconfig.HasPrimer(host.Name, event.Dir)
	}
	// The host runs another's hook here, at an event where it may drop the text.
	isGuest := host.Guest.MayDropNotes && strings.HasPrefix(event.Install, host.Guest.Of+"\x00")
	return isGuest && hostconfig.HasHooks(host.Name, event.Dir)
}

func (hostSettings) HasPrimer(event live.Event) bool {
	return hostconfig.HasPrimer(event.Host, event.Dir)
}

func (hostSettings) SandboxStopsCymbal(event live.Event) bool {
	return hostconfig.SandboxStops(event.Host, event.Dir)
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
