package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestQuickParseAgreesWithKong(t *testing.T) {
	for line, isQuick := range map[string]bool{
		"nudge":                              true,
		"nudge --format=codex --live":        true,
		"nudge --live --format=text -- rg A": true,
		"nudge -- rg --live -- A":            true,
		"nudge --format codex":               false,
		"nudge --format=mdc":                 false,
		"nudge --live --help":                false,
		"nudge rg A":                         false,
		"remind --live":                      false,
	} {
		got, ok := parseQuickly(strings.Fields(line))
		if ok != isQuick {
			t.Errorf("%s: quick is %v", line, ok)
		}
		if !ok {
			continue
		}
		var want cli
		if _, err := parse(&want, strings.Fields(line)); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want.Nudge, got); diff != "" {
			t.Errorf("%s (-kong +quick):\n%s", line, diff)
		}
	}
}
