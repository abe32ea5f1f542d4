package target

import (
	"os"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// This file finds what users have left from the hook inside cymbal itself.

const cymbalsHook = "cymbal's own hook is here, and would fire as well as ours"

// cymbalsPluginLine starts the OpenCode plugin that cymbal's own installer wrote.
const cymbalsPluginLine = "// cymbal-hook managed by cymbal"

// cymbalsHooks reports the entries that run cymbal's own hook. Install replaces only the
// plain ones, since a wrapper is the user's work.
func (t Settings) cymbalsHooks(s hostconfig.Site, hooks []Hook) (problems []Problem) {
	for _, h := range hooks {
		switch {
		case h.belongsTo(hookline.Cymbals):
			problems = append(problems, Doubled.At(t.Path, cymbalsHook, ""))
		case h.Owner == hookline.Cymbals:
			fix := "take `cymbal hook` out of the " + h.Event + " entry, which install leaves alone because you wrapped it"
			problems = append(problems, Doubled.At(t.Path, cymbalsHook, fix))
		default:
			for _, script := range scriptsIn(s, h.Line(s.Windows)) {
				if hookline.Read(disk.PeekSmall(script), s.Binary, false).Owner == hookline.Cymbals {
					problems = append(problems, Doubled.At(script, cymbalsHook, "take `cymbal hook` out of this script, which "+t.Path+" runs"))
				}
			}
		}
	}
	return slices.Compact(problems)
}

// scriptsIn returns the files that a line may run as scripts: each command's program, and
// its first argument. Hosts give hooks the project's root in variables such as CLAUDE_PROJECT_DIR.
func scriptsIn(s hostconfig.Site, line string) (paths []string) {
	parsed, _ := shellparse.Parser{}.Parse(line) // A line that doesn't parse has no commands.
	for _, c := range parsed.Commands {
		for _, word := range c.Args[:min(2, len(c.Args))] {
			path := os.Expand(word.Text, func(name string) string {
				if strings.HasSuffix(name, "_PROJECT_DIR") {
					return s.Root
				}
				return os.Getenv(name)
			})
			paths = append(paths, s.Join(s.Root, path))
		}
	}
	return paths
}
