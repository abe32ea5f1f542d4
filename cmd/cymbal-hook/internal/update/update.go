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
	if p == Cache || state.Within(cache.Checked, updateLifetime) || state.Within(cache.Failed, updateBackOff) {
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
	_ = updateFile.Update(state.Moment, record)
	return cache.Update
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
	err := updateFile.Update(state.Moment, func(c *updateCache) {
		claimed, c.Notified = c.Notified != update.Version, update.Version
	})
	return claimed && err == nil
}
