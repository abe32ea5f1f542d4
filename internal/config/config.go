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
	"unicode"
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

var byQuietness = []Mode{Full, Remind, Off}

func parseMode(text string) (Mode, bool) {
	mode := Mode(strings.ToLower(strings.TrimSpace(text)))
	return mode, slices.Contains(byQuietness, mode)
}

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
	if mode, ok := parseMode(os.Getenv(modeVariable)); ok {
		c.Mode, c.ModeSource, c.ModeFix = mode, modeVariable, "unset "+modeVariable
	} else if mode != "" {
		problems = append(problems, Problem{modeVariable, errors.New("it must be " + modeNames), true})
	}
	err := c.applyOff(root, time.Now())
	// Without a state folder nothing can have been turned off.
	if path, noFolder := offFile.Path(); noFolder == nil && err != nil && !isAbsent(err) {
		err = fmt.Errorf("what `cymbal-hook off` saved can't be read: %w", cmp.Or(errors.Unwrap(err), err))
		problems = append(problems, Problem{path, err, true})
	}
	return c, problems
}

// turnDown sets the quietest mode that a text names, unless it is as quiet already. Any word
// counts, because a slip mustn't turn the hooks back up.
func (c *Config) turnDown(text, source, fix string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Index(byQuietness, Mode(word)) > slices.Index(byQuietness, c.Mode) {
			c.Mode, c.ModeSource, c.ModeFix = Mode(word), source, fix
		}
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
