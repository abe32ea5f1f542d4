package paths

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestExpandBraces(t *testing.T) {
	globs := []string{"{a,b}/*.{c,d}", "e", "{f"}
	want := []string{"a/*.c", "a/*.d", "b/*.c", "b/*.d", "e", "{f"}
	if diff := cmp.Diff(want, ExpandBraces(globs)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if globs[0] != "{a,b}/*.{c,d}" {
		t.Errorf("the caller's globs became %q", globs)
	}
}

func TestExpandBracesIsBounded(t *testing.T) {
	got := ExpandBraces([]string{strings.Repeat("{a,b}", 40)})
	hasBraces := func(glob string) bool { return strings.Contains(glob, "{") }
	if size := len(strings.Join(got, "")); size > maxExpanded || !slices.ContainsFunc(got, hasBraces) {
		t.Errorf("got %d bytes, want at most %d with some braces left", size, maxExpanded)
	}
}
