package main

import (
	"errors"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
)

// reach is the flag that off and on share.
type reach struct {
	Everywhere bool `help:"In every repository."`
}

// root returns the repository that the command is about, or config.Everywhere.
func (r reach) root() (string, error) {
	if r.Everywhere {
		return config.Everywhere, nil
	}
	if root, ok := repo.Root("."); ok {
		return root, nil
	}
	return "", errors.New("this folder is in no git repository; run this in one, or add --everywhere")
}

type offCmd struct {
	reach
	For duration `placeholder:"TIME" help:"Only for a while, such as 30m, 1h or 2d."`
}

func (*offCmd) Help() string {
	return `It covers the repository's worktrees, is only for you, and takes effect in running sessions. It changes no file in the repository, so a primer in a rules file stays.

Examples:

	cymbal-hook off
	cymbal-hook off --for 1h
	cymbal-hook off --everywhere`
}

func (c *offCmd) Run() error {
	root, err := c.root()
	if err != nil {
		return err
	}
	var until time.Time
	if c.For > 0 {
		until = time.Now().Add(time.Duration(c.For))
	}
	if err := config.TurnOff(root, until); err != nil {
		return err
	}
	return show(display.TurnedOff{Root: root, Until: until})
}

type onCmd struct{ reach }

func (*onCmd) Help() string {
	return `After "off --everywhere", plain "on" turns on this repository alone.

Examples:

	cymbal-hook on
	cymbal-hook on --everywhere`
}

func (c *onCmd) Run() error {
	root, err := c.root()
	if err != nil {
		return err
	}
	offElsewhere, err := config.TurnOn(root)
	if err != nil {
		return err
	}
	here, _ := repo.Root(".")
	settings, _ := config.Load(here)
	return show(display.TurnedOn{Root: root, OffElsewhere: offElsewhere, Settings: settings})
}
