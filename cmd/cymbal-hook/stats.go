package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

type statsCmd struct{ output }

func (*statsCmd) Help() string {
	return `SEARCHES are the calls that could earn a note: searches for a symbol, and long reads. A note is FOLLOWED if the agent tries a cymbal query within five calls. The hook can't see whether that query worked, but the report command can.

Examples:

	cymbal-hook stats
	cymbal-hook stats --json`
}

func (c *statsCmd) Run() error {
	hosts, err := state.StatsFile.Read()
	if errors.Is(err, state.ErrCorrupt) {
		return fmt.Errorf("%w; the next hook to run starts it afresh", err)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if hosts == nil {
		hosts = map[string]state.HostStats{}
	}
	return c.print(display.Stats{Hosts: hosts})
}
