package main

import (
	"os"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/display"
)

// output is the flag of the commands that report to a person or to a program.
type output struct {
	JSON bool `help:"Print JSON."`
}

func (o output) print(result display.View) error {
	if o.JSON {
		return display.JSON(os.Stdout, result)
	}
	return show(result)
}

// show prints for a person. Only the hooks' replies reach standard output another way.
func show(v display.View) error { return display.Print(os.Stdout, v) }

// complain prints an error. If standard error fails, there is nobody to tell.
func complain(err error) { _ = display.Print(os.Stderr, display.Complaint{Err: err}) }
