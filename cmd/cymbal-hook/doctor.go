package main

import (
	"errors"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
	"github.com/cymbal-hook/cymbal-hook/integrations"
)

type doctorCmd struct{ output }

func (*doctorCmd) Help() string {
	return `It runs each installed hook as its host would, gives a fix for each finding, and exits 1 on a failure.

Examples:

	cymbal-hook doctor
	cymbal-hook doctor --json`
}

func (c *doctorCmd) Run() error {
	findings, err := integrations.Doctor(integrations.Options{Program: stablePath()})
	if err != nil {
		return err
	}
	checkup := display.Doctor(findings)
	if err := c.print(checkup); err != nil || checkup.OK {
		return err
	}
	return errors.New("a check failed")
}
