// Command cymbal-hook steers coding agents from grep back to cymbal, the indexed
// code navigator. Run it with --help for its commands.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type hotCommands struct {
	Nudge nudgeCmd `cmd:"" help:"Suggest the cymbal command that answers a search."`
}

type cli struct {
	hotCommands
	Remind    remindCmd    `cmd:"" help:"Print a short primer on cymbal."`
	Explain   explainCmd   `cmd:"" help:"Show why a command gets a nudge, or doesn't."`
	Install   installCmd   `cmd:"" help:"Wire the hooks into your agents."`
	Uninstall uninstallCmd `cmd:"" help:"Take the hooks and rules out of your agents."`
	Doctor    doctorCmd    `cmd:"" help:"Check that what is installed works."`
	Stats     statsCmd     `cmd:"" help:"Count the searches, the nudges, and how many were followed."`
	Off       offCmd       `cmd:"" help:"Silence the hooks in this repository, or everywhere."`
	On        onCmd        `cmd:"" help:"Undo off."`
	Version   versionCmd   `cmd:"" help:"Print the version."`
}

const description = `Steers coding agents from grep back to cymbal, the indexed code navigator.

Examples:

	cymbal-hook explain -- rg -n 'func FindUser'
	cymbal-hook install
	cymbal-hook doctor

A leading "hook" is accepted, so that lines written for "cymbal hook" carry over.`

func main() {
	args := os.Args[1:]
	if len(args) > 0 && args[0] == "hook" {
		args = args[1:]
	}
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "--version":
		args[0] = "version"
	}
	os.Exit(guard(args, dispatch))
}

// guard runs a command and returns the exit status. That is never 2, which hosts
// read as "block the tool", and it is always 0 for nudge.
func guard(args []string, run func([]string) error) (status int) {
	failure := 1
	if commandName(args) == "nudge" {
		failure = 0
	}
	defer func() {
		if r := recover(); r != nil {
			complain(fmt.Errorf("internal error: %v", r))
			status = failure
		}
	}()
	if err := run(args); err != nil {
		complain(err)
		return failure
	}
	return 0
}

func commandName(args []string) string {
	if i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }); i >= 0 {
		return args[i]
	}
	return ""
}

func dispatch(args []string) error {
	var grammar any = &cli{}
	if args[0] == "nudge" { // kong's set-up grows with the grammar, and this runs before every command
		grammar = &hotCommands{}
	}
	parser, err := kong.New(grammar, kong.Name("cymbal-hook"), kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	if err != nil {
		return err
	}
	ctx, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	return ctx.Run()
}
