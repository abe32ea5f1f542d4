// Package update learns from cymbal whether it has a newer release, and remembers the answer.
package update

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/cymbal-hook/cymbal-hook/integrations/cymbal"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A Policy says how far remind goes to learn of a newer cymbal: off, cache or if-stale.
type Policy string

const (
	updateLifetime = 24 * time.Hour
	updateBackOff  = time.Hour
	lockWait       = 5 * time.Millisecond

	truthy wordlist.List = "1 true yes on"
)

type updateCache struct {
	Update remind.Update `json:"update"`
	// Binary is when cymbal's file was written. Once that changes, the answer is void.
	Binary   time.Time `json:"binary,omitzero"`
	Checked  time.Time `json:"checked,omitzero"`
	Failed   time.Time `json:"failed,omitzero"`
	Notified string    `json:"notified,omitempty"` // the version
}

const updateFile state.File[updateCache] = "update.json"

// Check returns the update that is known, if any.
func (p Policy) Check() remind.Update {
	if p == "off" || truthy.Has(strings.ToLower(strings.TrimSpace(os.Getenv("CYMBAL_NO_UPDATE_NOTIFIER")))) {
		return remind.Update{}
	}
	cache, _ := updateFile.Read()
	path := state.FindCymbal()
	info, err := os.Stat(path)
	if err != nil {
		return cache.Update
	}
	if !cache.Binary.Equal(info.ModTime()) {
		cache = updateCache{Binary: info.ModTime()}
	}
	if p == "cache" || isWithin(cache.Checked, updateLifetime) || isWithin(cache.Failed, updateBackOff) {
		return cache.Update
	}
	if update, err := (cymbal.Client{Path: path}).CheckUpdate(context.Background()); err != nil {
		cache.Failed = time.Now()
	} else {
		cache.Update, cache.Checked = update, time.Now()
	}
	_ = updateFile.Update(lockWait, func(stored *updateCache) {
		cache.Notified = stored.Notified // another session may have announced it meanwhile
		*stored = cache
	})
	return cache.Update
}

// isWithin reports whether t is less than d from now, either way, since a clock may be set back.
func isWithin(t time.Time, d time.Duration) bool { return time.Since(t).Abs() < d }

// ClaimNotification returns the line that announces an update, or "" if a process has had it before.
func ClaimNotification(update remind.Update) string {
	if update.Summary() == "" {
		return ""
	}
	var notified string
	err := updateFile.Update(lockWait, func(c *updateCache) { notified, c.Notified = c.Notified, update.Version })
	if err != nil || notified == update.Version {
		return ""
	}
	return update.Summary()
}
