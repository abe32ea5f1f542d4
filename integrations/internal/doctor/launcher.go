package doctor

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// A Launcher decides which programs may be started from a project.
type Launcher struct{ hostconfig.Site }

// mayRun reports whether a program is this binary, or else is outside the project.
func (l Launcher) mayRun(program string) bool {
	return disk.SameFile(l.Binary, program) || !l.IsInProject(program)
}

// path returns PATH without the project's folders, which direnv or npm may have put
// there. A folder stays if its cymbal-hook is this very binary.
func (l Launcher) path() string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		program, _ := exec.LookPath(filepath.Join(dir, hookline.Name))
		isProjects := l.IsInProject(dir) || program != "" && l.IsInProject(program)
		return !filepath.IsAbs(dir) || isProjects && !disk.SameFile(l.Binary, program)
	})
	return strings.Join(dirs, string(filepath.ListSeparator))
}

// lookPath returns a program of that name or absolute path that may be run, or "".
func (l Launcher) lookPath(name string) string {
	dirs := filepath.SplitList(l.path())
	if filepath.IsAbs(name) {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && l.mayRun(path) {
			return path
		}
	}
	return ""
}

// Cymbal returns a cymbal that the project didn't bring, on PATH or else where it was last
// seen, or "". No other may be recorded for the hooks of every project to run.
func (l Launcher) Cymbal(lastSeen string) string {
	return cmp.Or(l.lookPath("cymbal"), l.lookPath(lastSeen))
}

// try runs a probe if its program may be run, and adds a failure to the inspection. Where
// the line would fall back to PATH, so does the probe.
func (l Launcher) try(s hostconfig.Site, p target.Probe, seen *target.Inspection) {
	program, onPath := p.Line.Path(), l.lookPath(hookline.Name)
	_, err := exec.LookPath(program)
	isBare, isGone := program == hookline.Name, err != nil && filepath.IsAbs(program)
	switch {
	case isBare && onPath == "" && err == nil:
		seen.Add(target.Broken, "the cymbal-hook on PATH is in this project, so doctor doesn't run it", "install it outside the project")
	case isBare && onPath == "":
		seen.Add(target.Broken, "the hooks run cymbal-hook, which is not on PATH", "add its folder to PATH")
	case isBare:
	case isGone && p.Line.FallsBack() && onPath != "":
		seen.Add(target.Notice, "stale path: the hooks run "+program+", which is gone, and fall back to the cymbal-hook on PATH", "")
		p.Line.Program = hookline.Name
	case isGone:
		seen.Add(target.Broken, "stale path: the hooks run "+program+", which is gone", "")
	// The user's own settings may name another copy of cymbal-hook, and a project's may not.
	case !filepath.IsAbs(program) || !l.mayRun(program) || l.IsInProject(seen.Path) && !disk.SameFile(l.Binary, program):
		seen.Add(target.Broken, "it is stale: the hooks run "+program+", which the project may have chosen, so doctor doesn't run it", "")
	}
	if seen.IsBroken() {
		return
	}
	fix := "" // Installing again gives the hooks this binary, unless they can have only its name.
	if p.Line.Program == hookline.Name && s.Program() == hookline.Name && !disk.SameFile(onPath, l.Binary) {
		fix = "the hooks run " + onPath + ", which is another copy of cymbal-hook; upgrade it, or put this one before it on PATH"
	}
	if err := l.run(p); err != nil {
		seen.Add(target.Broken, fmt.Sprintf("the %s hook %v", p.Name, err), fix)
	}
}
