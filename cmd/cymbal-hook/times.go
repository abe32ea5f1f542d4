package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A duration is a positive length of time, as Go writes one or in days or weeks.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	const day = 24 * time.Hour
	const longest = 100 * 365 * day
	length, _ := time.ParseDuration(string(text))
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		number, ok := strings.CutSuffix(string(text), suffix)
		if n, err := strconv.ParseFloat(number, 64); ok && err == nil && n > 0 {
			length = time.Duration(min(n*float64(unit), float64(longest)))
		}
	}
	if length <= 0 {
		return fmt.Errorf("%q is no length of time; write one such as 30m, 12h, 7d or 2w", text)
	}
	*d = duration(length)
	return nil
}

// A moment is one end of a period. The zero value, which "all" gives, leaves it open.
type moment struct {
	ago     duration
	day, at time.Time
}

func (m *moment) UnmarshalText(text []byte) error {
	var dayErr, atErr error
	m.day, dayErr = time.ParseInLocation(time.DateOnly, string(text), time.Local)
	m.at, atErr = time.Parse(time.RFC3339, string(text))
	if dayErr != nil && atErr != nil && m.ago.UnmarshalText(text) != nil && string(text) != "all" {
		return fmt.Errorf("%q is no time; write one such as 12h, 7d, 2026-01-31 or all", text)
	}
	return nil
}

func (m moment) start(now time.Time) time.Time {
	if m.ago > 0 {
		return now.Add(-time.Duration(m.ago))
	}
	if m.day.IsZero() {
		return m.at
	}
	return m.day
}

func (m moment) end(now time.Time) time.Time {
	if m.day.IsZero() {
		return m.start(now)
	}
	return m.day.AddDate(0, 0, 1)
}
