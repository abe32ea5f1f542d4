package integrations

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// script is the target for a file of code that is ours as a whole.
type script struct {
	// paths are the names that the host accepts. The first that is free is used.
	paths      []string
	text       string
	executable bool
	// rival is the same file at another scope, if the host would run both.
	rival string

	// program finds the binary in a script, and probes says how to try one.
	program func(text string) string
	probes  func(path, program string) []probe
}

// managedLine, behind a comment sign in its first two lines, marks a script as ours.
const managedLine = " Managed by cymbal-hook: install rewrites this file, and uninstall removes it."

// cymbalsPluginLine starts the OpenCode plugin that cymbal's own installer wrote.
const cymbalsPluginLine = "// cymbal-hook managed by cymbal"

var errNotOurs = errors.New("it exists, and isn't one that cymbal-hook wrote; move it away, and run this again")

func scriptOwner(text string) owner {
	for i, line := range strings.SplitN(text, "\n", 3) {
		switch line = strings.TrimSpace(line); {
		case i < 2 && strings.TrimLeft(line, "#/") == managedLine:
			return ours
		case i == 0 && line == cymbalsPluginLine:
			return cymbals
		}
	}
	return theUsers
}

func (t script) install(d *drafts) error {
	if rival := scriptOwner(edit.Peek(t.rival)); rival != theUsers && t.rival != t.paths[0] {
		fix := map[owner]string{ours: "uninstall that scope", cymbals: "it is cymbal's own older hook, so delete it"}[rival]
		return fmt.Errorf("%s is there already, and the host would run both; %s first", t.rival, fix)
	}
	var free *draft
	for _, path := range t.paths {
		f, err := d.open(path)
		switch {
		case err != nil && len(t.paths) == 1:
			return err
		case err != nil:
		case scriptOwner(f.text) != theUsers:
			free = f
		case free == nil && edit.IsBlank(f.text) && (!f.exists || !t.executable):
			free = f
		}
	}
	if free == nil {
		return fmt.Errorf("%s: %w", t.paths[len(t.paths)-1], errNotOurs)
	}
	if t.executable && !free.exists {
		free.mode = 0o777
	}
	free.makeExecutable = t.executable && free.mode&0o100 == 0
	// git may have changed the line ends, which only a #! line can't bear.
	if !t.executable && strings.ReplaceAll(free.text, "\r\n", "\n") == t.text {
		free.put(free.text)
	} else {
		free.put(t.text)
	}
	return nil
}

func (t script) remove(d *drafts) error {
	for _, path := range t.paths {
		f, err := d.openIfOurs(path)
		switch {
		case err != nil:
			return err
		case f != nil && scriptOwner(f.text) == ours:
			f.vacate()
		case len(t.paths) == 1 && isFile(path):
			d.note("%s isn't one that cymbal-hook wrote, so it stays", path)
		}
	}
	return nil
}

func (t script) inspect(d *drafts) (seen inspection, err error) {
	for _, path := range t.paths {
		f, err := d.openIfOurs(path)
		if err != nil {
			return seen, err
		}
		switch {
		case f == nil:
		case scriptOwner(f.text) == cymbals:
			seen.problems = append(seen.problems, problem{path, olderHook, ""})
		case scriptOwner(f.text) == ours:
			seen.path, seen.program = path, t.program(f.text)
			seen.probes = t.probes(path, seen.program)
		}
	}
	return seen, nil
}
