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
	"slices"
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

const modeNames = `"full", "remind" or "off"`

// quietness is -1 for what is no mode.
func (m Mode) quietness() int { return slices.Index([]Mode{Full, Remind, Off}, m) }
func (m Mode) isValid() bool  { return m.quietness() >= 0 }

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
	Broken bool // a setting was passed over; otherwise the key is only unknown
}

const modeVariable = "CYMBAL_HOOK_MODE"

// Load reads the user's file, then the one at the repository's root if that is given.
// A file can only turn things down or off, so a project can't undo the user's choice.
// The environment overrides both, and nothing overrides [TurnOff].
func Load(root string) (c Config, problems []Problem) {
	c = Config{Mode: Full, Index: true}
	for _, file := range files(root) {
		problems = append(problems, c.read(file)...)
	}
	if mode := Mode(strings.ToLower(os.Getenv(modeVariable))); mode.isValid() {
		c.Mode, c.ModeSource, c.ModeFix = mode, modeVariable, "unset "+modeVariable
	} else if mode != "" {
		problems = append(problems, Problem{modeVariable, errors.New("it must be " + modeNames), true})
	}
	err := c.applyOff(root, time.Now())
	// Without a state folder nothing can have been turned off.
	if path, noFolder := state.OffFile.Path(); noFolder == nil && err != nil && !isAbsent(err) {
		err = fmt.Errorf("what `cymbal-hook off` saved can't be read: %w", cmp.Or(errors.Unwrap(err), err))
		problems = append(problems, Problem{path, err, true})
	}
	return c, problems
}

// turnDown sets the mode, unless it is as quiet already.
func (c *Config) turnDown(mode Mode, source, fix string) {
	if mode.quietness() > c.Mode.quietness() {
		c.Mode, c.ModeSource, c.ModeFix = mode, source, fix
	}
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
