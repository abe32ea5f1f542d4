package integrations

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// This file finds what users have left from the hook inside cymbal itself.

const olderHook = "cymbal's own older hook is here, and would fire as well as ours"

// olderHooks reports the entries that run cymbal's own hook. Install replaces only the
// plain ones, since a wrapper is the user's work.
func (t settings) olderHooks(s site, doc *edit.JSON) (problems []problem) {
	for h := range t.entries(doc) {
		p := problem{t.path, olderHook, ""}
		switch r := s.readEntry(doc, h); {
		case r.owner == cymbals && !r.mixed:
		case slices.ContainsFunc(h.lines[:], runsOlderHook):
			p.fix = "take `cymbal hook` out of the " + h.event + " entry, which install leaves alone because you wrapped it"
		default:
			if p.path = s.scriptWithOlderHook(h.line(s.windows)); p.path == "" {
				continue
			}
			p.fix = "take `cymbal hook` out of this script, which " + t.path + " runs"
		}
		if !slices.Contains(problems, p) {
			problems = append(problems, p)
		}
	}
	return problems
}

func runsOlderHook(code string) bool {
	if !strings.Contains(code, "cymbal") {
		return false
	}
	commands, _ := shellparse.Parse(code) // Code that doesn't parse has no commands.
	return slices.ContainsFunc(commands, func(c *shellparse.Command) bool { return readCall(c).owner == cymbals })
}

// scriptWithOlderHook returns a shell script that the line names and that runs cymbal's
// own hook, or "". The script is only read.
func (s site) scriptWithOlderHook(line string) string {
	commands, _ := shellparse.Parse(line)
	for _, c := range commands {
		// The script is the program, or else the first argument of its interpreter.
		for _, word := range c.Args[:min(2, len(c.Args))] {
			if path := s.expand(word.Text); runsOlderHook(edit.PeekSmall(path)) {
				return path
			}
		}
	}
	return ""
}

// expand returns the file that a word of a hook's line names. Hosts give hooks the
// project's root in variables such as CLAUDE_PROJECT_DIR.
func (s site) expand(word string) string {
	if rest, ok := strings.CutPrefix(word, "~/"); ok {
		word = "$HOME/" + rest
	}
	path := os.Expand(word, func(name string) string {
		if strings.HasSuffix(name, "_PROJECT_DIR") {
			return s.root
		}
		return os.Getenv(name)
	})
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return s.inRoot(path)
}
