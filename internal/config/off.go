package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// Everywhere stands for all repositories in [TurnOff] and [TurnOn].
const Everywhere = ""

// TurnOff silences the hooks in the repository at root and in its worktrees. With
// a zero time they stay silent until [TurnOn].
func TurnOff(root string, until time.Time) error {
	pause := state.Pause{Until: until.UTC()}
	return changeOff(func(off *state.Off) {
		if root == Everywhere {
			off.Everywhere, off.Except = &pause, nil
			return
		}
		dir := gitFolder(root)
		forget(off, dir)
		off.Repositories[string(dir)] = pause
	})
}

// TurnOn undoes [TurnOff] for the repository at root, even if that was for
// everywhere. In that case the other repositories stay off, which it reports.
func TurnOn(root string) (offElsewhere bool, err error) {
	if _, err := state.OffFile.Read(); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	err = changeOff(func(off *state.Off) {
		if root == Everywhere {
			*off = state.Off{}
			return
		}
		dir := gitFolder(root)
		forget(off, dir)
		offElsewhere = off.Everywhere != nil
		if offElsewhere {
			off.Except = append(off.Except, string(dir))
		}
	})
	return offElsewhere, err
}

// IsOffAnywhere reports whether anything that [TurnOff] did is still in force.
func IsOffAnywhere() bool {
	off, _ := readOff(time.Now())
	return !isEmpty(off)
}

func isEmpty(off state.Off) bool { return off.Everywhere == nil && len(off.Repositories) == 0 }

func forget(off *state.Off, dir folder) {
	maps.DeleteFunc(off.Repositories, func(other string, _ state.Pause) bool { return dir.is(other) })
	off.Except = slices.DeleteFunc(off.Except, dir.is)
}

// readOff returns the pauses that are in force.
func readOff(now time.Time) (state.Off, error) {
	off, err := state.OffFile.Read()
	maps.DeleteFunc(off.Repositories, func(_ string, p state.Pause) bool { return p.IsOver(now) })
	if off.Everywhere != nil && off.Everywhere.IsOver(now) {
		off.Everywhere, off.Except = nil, nil
	}
	return off, err
}

// changeOff edits the pauses under their lock. A corrupt file is started afresh.
func changeOff(change func(*state.Off)) error {
	release, err := state.OffFile.Hold(5 * time.Second)
	defer release()
	if err != nil {
		return fmt.Errorf("the choice can't be saved: %w", err)
	}
	off, err := readOff(time.Now())
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, state.ErrCorrupt) {
		return err
	}
	if off.Repositories == nil {
		off.Repositories = map[string]state.Pause{}
	}
	change(&off)
	if !isEmpty(off) {
		return state.OffFile.Write(off, true)
	}
	path, _ := state.OffFile.Path() // Hold has found it
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// applyOff sets the mode to off if the repository at root is in a pause.
func (c *Config) applyOff(root string, now time.Time) error {
	off, err := readOff(now)
	if isEmpty(off) {
		return err
	}
	var dir folder
	if root != "" {
		dir = gitFolder(root)
	}
	// Of two pauses, the one that ends last says how long the silence will be.
	var longest *state.Pause
	command := "cymbal-hook off"
	for other, pause := range off.Repositories {
		if dir.is(other) {
			longest = &pause
		}
	}
	if off.Everywhere != nil && !slices.ContainsFunc(off.Except, dir.is) && (longest == nil || outlasts(*off.Everywhere, *longest)) {
		longest, command = off.Everywhere, "cymbal-hook off --everywhere"
	}
	if longest == nil {
		return nil
	}
	c.Mode, c.ModeSource, c.ModeFix = Off, "`"+command+"`", "run `cymbal-hook on`"
	if longest == off.Everywhere {
		c.ModeFix = "run `cymbal-hook on --everywhere`"
	}
	if !longest.Until.IsZero() {
		c.ModeSource += ", until " + Clock(longest.Until)
	}
	return nil
}

func outlasts(a, b state.Pause) bool {
	return a.Until.IsZero() || !b.Until.IsZero() && a.Until.After(b.Until)
}

// Clock writes the end of a pause for a person.
func Clock(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// A folder is a path without links.
type folder string

// gitFolder returns the folder that identifies the repository at root. Its name is
// made valid UTF-8, since that is all that the state file's JSON can hold.
func gitFolder(root string) folder {
	return folder(strings.ToValidUTF8(repo.CommonDir(root), "?"))
}

// is reports whether path is this folder. On macOS and Windows, a host may spell it
// in another case than the user's shell did.
func (f folder) is(path string) bool {
	if path == string(f) || !strings.EqualFold(path, string(f)) {
		return path == string(f)
	}
	a, errA := os.Stat(path)
	b, errB := os.Stat(string(f))
	return errA == nil && errB == nil && os.SameFile(a, b)
}
