package display

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// A drawing is a view made of one function.
type drawing func(*Page)

func (d drawing) Render(p *Page) { d(p) }

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"a\tb é 日本 \\n \ufffd":         "a\tb é 日本 \\n \ufffd",
		"\x1b]0;title\a\x1b[2J":        `\x1b]0;title\a\x1b[2J`,
		"one\rtwo\nthree\b\x7f":        `one\rtwo\nthree\b\x7f`,
		"\u009b2J \x9b2J \xff":         `\u009b2J \x9b2J \xff`,
		"\u202eog.txt\u2066\u061c":     `\u202eog.txt\u2066\u061c`,
		"a\u200bb\ufeff\u00ad\u2028":   `a\u200bb\ufeff\u00ad\u2028`,
		"\u3164\u115f\u2800\u00a0":     `\u3164\u115f\u2800\u00a0`,
		"x\ufe0f\U000e0041\U000e0100y": `x\ufe0f\U000e0041\U000e0100y`,
	} {
		if got := escape(text); got != want {
			t.Errorf("escape(%+q) = %q, want %q", text, got, want)
		}
	}
}

func TestJSONKeepsTheValueAndHidesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.String().Draw(t, "text") + "\x7f\u009b\u202e\u3164\U000e0041"
		var out strings.Builder
		var got string
		if err := errors.Join(JSON(&out, want), json.Unmarshal([]byte(out.String()), &got)); err != nil || got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
		if strings.ContainsFunc(strings.TrimSuffix(out.String(), "\n"), isHidden) {
			t.Fatalf("%+q has a hidden character", out.String())
		}
	})
}

func TestParagraph(t *testing.T) {
	tests := []struct {
		name  string
		width int
		spans []span
		want  string
	}{
		{"a pipe", 0, []span{plain.text("one two  three four five six")}, "- one two  three four five six\n"},
		{"an exact fit", 9, []span{plain.text("one two three")}, "- one two\n  three\n"},
		{"backticks", 16, []span{plain.text("so run `git add .`, or don`t do it")}, "- so run\n  `git add .`,\n  or don`t do it\n"},
		{"wide letters", 10, []span{plain.text("日本語 ab e\u0301e\u0301 cd")}, "- 日本語\n  ab e\u0301e\u0301 cd\n"},
		{"escapes take room", 10, []span{plain.text("a\x1b b\x1b")}, "- a\\x1b\n  b\\x1b\n"},
	}
	for _, tt := range tests {
		view := drawing(func(p *Page) { p.paragraph(plain.text("- "), tt.spans...) })
		if diff := cmp.Diff(tt.want, Render(view, Screen{Width: tt.width})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.name, diff)
		}
	}
}

func TestPathInHomeStaysWhole(t *testing.T) {
	t.Setenv("HOME", "/home/Jo Doe")
	t.Setenv("USERPROFILE", "/home/Jo Doe")
	view := drawing(func(p *Page) { p.prose(plain.text("see /home/Jo Doe/a.json now")) })
	if got, want := Render(view, Screen{Width: 14}), "see\n/home/Jo Doe/a.json\nnow\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestColorIsOnlyOurs(t *testing.T) {
	view := drawing(func(p *Page) { p.line(red.text("no\x1b[32m"), plain.text(" more")) })
	for color, want := range map[bool]string{true: "\x1b[31mno\\x1b[32m\x1b[0m more\n", false: "no\\x1b[32m more\n"} {
		if got := Render(view, Screen{Color: color}); got != want {
			t.Errorf("with colour %v: got %q, want %q", color, got, want)
		}
	}
}

func TestComplaint(t *testing.T) {
	one, two := errors.New("a\nb is busy"), errors.New("c is gone")
	err := errors.Join(errors.Join(fmt.Errorf("zed: %w", one), two), fmt.Errorf("%w, as %w", two, two))
	want := "cymbal-hook: zed: a\\nb is busy\ncymbal-hook: c is gone\ncymbal-hook: c is gone, as c is gone\n"
	if diff := cmp.Diff(want, Render(Complaint{err}, Screen{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
