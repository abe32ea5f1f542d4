package config

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/repo"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
)

// Everywhere stands for all repositories in [TurnOff] and [TurnOn].
const Everywhere = ""

// pauses are where the user has silenced the hooks. A repository is named by its git
// folder, which its worktrees share.
type pauses struct {
	Repositories map[string]pause `json:"repositories,omitempty"`
	Everywhere   *pause           `json:"everywhere,omitempty"`
	// Except lists the repositories that were turned on again during Everywhere.
	Except []string `json:"except,omitempty"`
}

type pause struct {
	Until time.Time `json:"until,omitzero"` // zero if it lasts until the on command
}

const offFile state.File[pauses] = "off.json"

func (off *pauses) forgetEnded(now time.Time) {
	hasEnded := func(p pause) bool { return !p.Until.IsZero() && !now.Before(p.Until) }
	maps.DeleteFunc(off.Repositories, func(_ string, p pause) bool { return hasEnded(p) })
	if off.Everywhere != nil && hasEnded(*off.Everywhere) {
		off.Everywhere, off.Except = nil, nil
	}
}

// TurnOff silences the hooks in the repository at root and in its worktrees. With
// a zero time they stay silent until [TurnOn].
func TurnOff(root string, until time.Time) error {
	p := pause{Until: until.UTC()}
	return changeOff(root, func(off *pauses, name string) {
		if root == Everywhere {
			off.Everywhere, off.Except = &p, nil
		} else {
			off.Repositories[name] = p
		}
	})
}

// TurnOn undoes [TurnOff] for the repository at root, even if that was for
// everywhere. In that case the other repositories stay off, which it reports.
func TurnOn(root string) (offElsewhere bool, err error) {
	if _, err := offFile.Read(); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	err = changeOff(root, func(off *pauses, name string) {
		if root == Everywhere {
			*off = pauses{}
		} else if off.Everywhere != nil {
			off.Except, offElsewhere = append(off.Except, name), true
		}
	})
	return offElsewhere, err
}

// IsOffAnywhere reports whether anything that [TurnOff] did is still in force.
func IsOffAnywhere() bool {
	off, _ := offFile.Read() // Nothing is off if it can't be read.
	off.forgetEnded(time.Now())
	return off.Everywhere != nil || len(off.Repositories) > 0
}

// changeOff edits the pauses, from which it has first taken the repository at root.
func changeOff(root string, change func(off *pauses, name string)) error {
	return offFile.Update(5*time.Second, func(off *pauses) {
		off.forgetEnded(time.Now())
		if off.Repositories == nil {
			off.Repositories = map[string]pause{}
		}
		name := nameIn(*off, root)
		delete(off.Repositories, name)
		off.Except = slices.DeleteFunc(off.Except, func(other string) bool { return other == name })
		change(off, name)
	})
}

// applyOff sets the mode to off if the repository at root is in a pause.
func (c *Config) applyOff(root string, now time.Time) error {
	off, err := offFile.Read()
	if err != nil {
		return err
	}
	off.forgetEnded(now)
	name, flag := nameIn(off, root), ""
	longest, isOff := off.Repositories[name]
	// Of two pauses, the one that ends last says how long the silence will be.
	if all := off.Everywhere; all != nil && !slices.Contains(off.Except, name) && (!isOff || outlasts(*all, longest)) {
		longest, isOff, flag = *all, true, " --everywhere"
	}
	if isOff {
		c.Mode, c.ModeSource, c.ModeFix = Off, "`cymbal-hook off"+flag+"`", "run `cymbal-hook on"+flag+"`"
	}
	if !longest.Until.IsZero() {
		c.ModeSource += ", until " + Clock(longest.Until)
	}
	return nil
}

func outlasts(a, b pause) bool {
	return a.Until.IsZero() || !b.Until.IsZero() && a.Until.After(b.Until)
}

// Clock writes the end of a pause for a person.
func Clock(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// nameIn returns what identifies the repository at root: its git folder, in valid UTF-8 for
// JSON's sake. On macOS and Windows, off may have that in another case than a host spells it.
func nameIn(off pauses, root string) string {
	if root == "" {
		return ""
	}
	dir := strings.ToValidUTF8(repo.CommonDir(root), "?")
	for _, name := range append(slices.Collect(maps.Keys(off.Repositories)), off.Except...) {
		if strings.EqualFold(name, dir) && disk.SameFile(name, dir) {
			return name
		}
	}
	return dir
}
