// Package hook answers one call from a host. It is where the pure packages meet the
// machine: with Live set, it consults cymbal, the settings and the session's state.
//
// Nothing here returns an error. Whatever fails, the answer is silence or the plain text.
package hook

import (
	"os"
	"os/exec"
	"time"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A Request is one run of a hook.
type Request struct {
	formats.Payload
	Format formats.Format
	Live   bool
}

// caller returns the format that the host wants back, which also names the host.
func (r Request) caller() formats.Format { return r.Format.Caller(r.Payload, os.Getenv) }

func (r Request) isLive() bool { return r.Live && !isProbe() }

func isProbe() bool { return os.Getenv(state.ProbeVariable) != "" }

// surroundings are what a live hook learns of the machine.
type surroundings struct {
	config.Config
	Ignore   nudge.Ignore
	problems bool   // with the settings
	root     string // of the repository, or ""
	cymbal   string // its path, or ""
}

func (r Request) look() (s surroundings) {
	s.root, _ = repo.Root(r.Dir)
	settings, problems := config.Load(s.root)
	s.Config, s.problems = settings, len(problems) > 0
	s.Ignore = nudge.Ignore{Root: s.root, Paths: s.IgnorePaths, Names: s.IgnoreNames}
	s.cymbal = findCymbal()
	return s
}

// findCymbal returns cymbal's path, or "". The receipt is read only if it is needed.
func findCymbal() string {
	if path, err := exec.LookPath("cymbal"); err == nil {
		return path
	}
	receipt, _ := state.ReceiptFile.Read()
	return receipt.FindCymbal()
}

// obstacle says why cymbal can't serve the directory, if it can't.
func (s surroundings) obstacle() Outcome {
	switch {
	case s.cymbal == "":
		return silence("no-cymbal", "cymbal is not on PATH")
	case s.root == "" && os.Getenv("CYMBAL_DB") == "":
		return silence("no-repository", "cymbal needs a git repository, and this is none")
	}
	return Outcome{}
}

// count adds to the host's stats. Every session shares them, so it waits a little longer.
func (r Request) count(s surroundings, add state.HostStats) {
	_ = state.StatsFile.Update(10*state.Moment, func(all *map[string]state.HostStats) {
		if *all == nil {
			*all = map[string]state.HostStats{}
		}
		old := (*all)[string(r.caller())]
		(*all)[string(r.caller())] = state.HostStats{
			Searches: old.Searches + add.Searches, Nudges: old.Nudges + add.Nudges, Followed: old.Followed + add.Followed,
			LastHeard: time.Now().UTC().Truncate(time.Second), CymbalMissing: s.cymbal == "",
		}
	})
}
