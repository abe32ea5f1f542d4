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
