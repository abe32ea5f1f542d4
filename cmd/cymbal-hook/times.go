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

// A bound is a day or an instant, as one end of a period. The zero value, which "all" gives,
// leaves that end open.
type bound struct{ start, end time.Time }

func (b *bound) UnmarshalText(text []byte) error {
	var ago duration
	if day, err := time.ParseInLocation(time.DateOnly, string(text), time.Local); err == nil {
		*b = bound{day, day.AddDate(0, 0, 1)}
	} else if at, err := time.Parse(time.RFC3339, string(text)); err == nil {
		*b = bound{at, at}
	} else if ago.UnmarshalText(text) == nil {
		at = time.Now().Add(-time.Duration(ago))
		*b = bound{at, at}
	} else if string(text) != "all" {
		return fmt.Errorf("%q is no time; write one such as 12h, 7d, 2026-01-31 or all", text)
	}
	return nil
}
