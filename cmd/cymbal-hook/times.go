package main

import (
	"fmt"
	"time"

	"github.com/xhit/go-str2duration/v2"
)

// A duration is a positive length of time, as Go writes one or in days or weeks.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	length, err := str2duration.ParseDuration(string(text))
	if err != nil || length <= 0 {
		return fmt.Errorf("%q is no length of time; write one such as 30m, 12h, 7d or 2w", text)
	}
	*d = duration(length)
	return nil
}

// A bound is one end of a period. The zero value, which "all" gives, leaves it open.
type bound struct {
	ago     duration
	day, at time.Time
}

func (b *bound) UnmarshalText(text []byte) error {
	var dayErr, atErr error
	b.day, dayErr = time.ParseInLocation(time.DateOnly, string(text), time.Local)
	b.at, atErr = time.Parse(time.RFC3339, string(text))
	if dayErr != nil && atErr != nil && b.ago.UnmarshalText(text) != nil && string(text) != "all" {
		return fmt.Errorf("%q is no time; write one such as 12h, 7d, 2026-01-31 or all", text)
	}
	return nil
}

func (b bound) start(now time.Time) time.Time {
	if b.ago > 0 {
		return now.Add(-time.Duration(b.ago))
	}
	if b.day.IsZero() {
		return b.at
	}
	return b.day
}

func (b bound) end(now time.Time) time.Time {
	if b.day.IsZero() {
		return b.start(now)
	}
	return b.day.AddDate(0, 0, 1)
}
