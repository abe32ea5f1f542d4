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

// A Policy says how far remind goes to learn of a newer cymbal.
type Policy string

// The policies.
const (
	Off     Policy = "off"
	Cache   Policy = "cache"
	IfStale Policy = "if-stale"
)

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
	if p == Off || truthy.Has(strings.ToLower(strings.TrimSpace(os.Getenv("CYMBAL_NO_UPDATE_NOTIFIER")))) {
		return remind.Update{}
	}
	cache, _ := updateFile.Read()
	path := state.FindCymbal()
	info, err := os.Stat(path)
	if err != nil {
		return cache.Update
	}
	cache.forget(info.ModTime())
	if p == Cache || isWithin(cache.Checked, updateLifetime) || isWithin(cache.Failed, updateBackOff) {
		return cache.Update
	}
	update, err := cymbal.Client{Path: path}.CheckUpdate(context.Background())
	record := func(c *updateCache) {
		if c.forget(info.ModTime()); err != nil {
			c.Failed = time.Now()
		} else {
			c.Update, c.Checked = update, time.Now()
		}
	}
	record(&cache)
	_ = updateFile.Update(lockWait, record)
	return cache.Update
}

// isWithin reports whether t is less than d ago. A time in the future is not.
func isWithin(t time.Time, d time.Duration) bool {
	age := time.Since(t)
	return age >= 0 && age < d
}

// forget drops an answer that another build of cymbal gave.
func (c *updateCache) forget(binary time.Time) {
	if !c.Binary.Equal(binary) {
		*c = updateCache{Binary: binary, Notified: c.Notified}
	}
}

// ClaimNotification reports whether this process is the one to announce a version.
func ClaimNotification(update remind.Update) (claimed bool) {
	if update.Summary() == "" {
		return false
	}
	err := updateFile.Update(lockWait, func(c *updateCache) {
		claimed, c.Notified = c.Notified != update.Version, update.Version
	})
	return claimed && err == nil
}
