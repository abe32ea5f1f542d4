// Package config reads the settings that --live follows.
//
// They are few, and none can name a program or add text for the model, because a
// project's file comes with whatever repository was cloned.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// A Mode is how much the hooks say.
type Mode string

// The modes.
const (
	Full   Mode = "full"
	Remind Mode = "remind" // the primer only
	Off    Mode = "off"
)

const modes = `"full", "remind" or "off"`

func (m Mode) isValid() bool { return m == Full || m == Remind || m == Off }

// Config is the settings in force.
type Config struct {
	Mode Mode
	// ModeSource says for a person what set the mode, to follow "set by". ModeFix
	// says how to undo that. Both are empty if nothing did.
	ModeSource, ModeFix string

	Index bool
	// These are patterns for the paths and the names that get no notes.
	IgnorePaths, IgnoreNames []string
}

// A Problem is something wrong with one source of settings.
type Problem struct {
	Source string // a path, or a variable's name
	Err    error
	Broken bool // the whole source was passed over
}

const modeVariable = "CYMBAL_HOOK_MODE"

// Load reads the user's file, then the one at the repository's root if that is
// given, then the environment. Later values win, and lists add up. But the user has
// the last word on silence: a project can't undo the user's "off", and nothing
// undoes [TurnOff].
func Load(root string) (c Config, problems []Problem) {
	c = Config{Mode: Full, Index: true}
	for _, file := range files(root) {
		next := c
		unknown, err := next.read(file)
		if c.Mode == Off {
			next.Mode, next.ModeSource, next.ModeFix = c.Mode, c.ModeSource, c.ModeFix
		}
		if err == nil {
			c = next
		} else if !isAbsent(err) {
			problems = append(problems, Problem{file, err, true})
		}
		for _, err := range unknown {
			problems = append(problems, Problem{file, err, false})
		}
	}
	if mode := Mode(strings.ToLower(os.Getenv(modeVariable))); mode.isValid() {
		c.Mode, c.ModeSource, c.ModeFix = mode, modeVariable, "unset "+modeVariable
	} else if mode != "" {
		problems = append(problems, Problem{modeVariable, errors.New("it must be " + modes), true})
	}
	// Without a state folder nothing can have been turned off.
	if path, err := state.OffFile.Path(); err == nil {
		if err := c.applyOff(root, time.Now()); err != nil && !isAbsent(err) {
			err = fmt.Errorf("what `cymbal-hook off` saved can't be read: %w", cmp.Or(errors.Unwrap(err), err))
			problems = append(problems, Problem{path, err, true})
		}
	}
	return c, problems
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func files(root string) (paths []string) {
	dir := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(dir) {
		dir, _ = os.UserConfigDir()
	}
	if dir != "" {
		paths = append(paths, filepath.Join(dir, "cymbal-hook", "config.jsonc"))
	}
	if root != "" {
		paths = append(paths, filepath.Join(root, ".cymbal-hook.jsonc"))
	}
	return paths
}
