// Package config reads the settings that --live follows.
//
// They are few, and none can name a program or add text for the model, because a
// project's file comes with whatever repository was cloned.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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
	Mode  Mode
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
// given, then the environment. Later values win, and lists add up.
func Load(root string) (c Config, problems []Problem) {
	c = Config{Mode: Full, Index: true}
	for _, file := range files(root) {
		next := c
		unknown, err := next.read(file)
		if err == nil {
			c = next
		} else if !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, Problem{file, err, true})
		}
		for _, err := range unknown {
			problems = append(problems, Problem{file, err, false})
		}
	}
	if mode := Mode(strings.ToLower(os.Getenv(modeVariable))); mode.isValid() {
		c.Mode = mode
	} else if mode != "" {
		problems = append(problems, Problem{modeVariable, errors.New("it must be " + modes), true})
	}
	return c, problems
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
