// Command cymbal-hook gets a coding agent to read less. Run it with --help for its commands.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/formats"
)

type cli struct {
	Install   installCmd   `cmd:"" group:"setup" help:"Wire the hooks into your agents."`
	Doctor    doctorCmd    `cmd:"" group:"setup" help:"Check that what is installed works."`
	Uninstall uninstallCmd `cmd:"" group:"setup" help:"Take the hooks and rules out of your agents."`

	Report  reportCmd  `cmd:"" group:"daily" help:"Show where your agents' context goes, from their transcripts."`
	Stats   statsCmd   `cmd:"" group:"daily" help:"Count the searches, the notes, and how many were followed."`
	Explain explainCmd `cmd:"" group:"daily" help:"Show why a command gets a note, or doesn't."`
	Off     offCmd     `cmd:"" group:"daily" help:"Silence the hooks in this repository, or everywhere."`
	On      onCmd      `cmd:"" group:"daily" help:"Let the hooks speak again."`

	Nudge  nudgeCmd  `cmd:"" group:"hooks" help:"Print the note that a search or a long read earns."`
	Remind remindCmd `cmd:"" group:"hooks" help:"Print the primer, which starts a session."`

	Completion completionCmd `cmd:"" group:"other" help:"Print the script that completes commands in a shell."`
	Version    versionCmd    `cmd:"" group:"other" help:"Print the version."`
	Complete   completeCmd   `cmd:"" hidden:"" name:"__complete"`
}

const description = "cymbal-hook gets a coding agent to read less. It gives the model a budget for each call, " +
	"points it to cymbal, a code index, and reminds it when it drifts."

func (*cli) Help() string {
	return `Examples:

	cymbal-hook report
	cymbal-hook install --allow
	cymbal-hook doctor
	cymbal-hook explain -- rg -n 'func FindUser'`
}

func main() {
	args := os.Args[1:]
	if len(args) > 0 && args[0] == "hook" { // so that lines written for "cymbal hook" carry over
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
	if i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }); i >= 0 && args[i] == "nudge" {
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

func dispatch(args []string) error {
	if c, ok := parseQuickly(args); ok {
		return c.Run()
	}
	ctx, err := parse(&cli{}, args)
	if err != nil {
		return err
	}
	return ctx.Run()
}

func parse(grammar *cli, args []string) (*kong.Context, error) {
	parser := kong.Must(grammar, kong.Name("cymbal-hook"), kong.Description(description),
		kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100},
		kong.Groups{"setup": "Setting up:", "daily": "Day to day:", "hooks": "What the hooks run:", "other": "Other:"},
		kong.Vars{
			"nudge_formats":    strings.Join(formats.NudgeFormats(), ", "),
			"remind_formats":   strings.Join(formats.RemindFormats(), ", "),
			"transcript_hosts": strings.Join(transcripts.Hosts(), ", "),
		})
	ctx, err := parser.Parse(args)
	if err == nil {
		return ctx, nil
	}
	// Kong words this as: expected value value but got "EOL".
	if flag, rest, _ := strings.Cut(err.Error(), ": expected "); strings.Contains(rest, " value but got ") {
		err = fmt.Errorf("%s needs a value", flag)
	}
	return nil, fmt.Errorf("%w (see --help)", err)
}
