package edit

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	begin = "<!-- cymbal-hook:begin zed -->"
	end   = "<!-- cymbal-hook:end -->"
	block = begin + "\nbody\n" + end
)

func TestBlock(t *testing.T) {
	for before, after := range map[string]string{
		"":                            block + "\n",
		"```md\n" + block + "\n```\n": "```md\n" + block + "\n```\n\n" + block + "\n",
		"```\nunclosed\n":             "```\nunclosed\n\n" + block + "\n",
		"mine\n":                      "mine\n\n" + block + "\n",
		"mine":                        "mine\n\n" + block,
		"mine\r\n\r\n":                "mine\r\n\r\n\r\n" + strings.ReplaceAll(block+"\n", "\n", "\r\n"),
		"see " + begin + " too\n":     "see " + begin + " too\n\n" + block + "\n",
	} {
		b, err := FindBlock(before)
		if diff := cmp.Diff(after, b.With("zed", "body\n")); diff != "" || err != nil {
			t.Errorf("%q: %v (-want +got):\n%s", before, err, diff)
		}
		if b, _ = FindBlock(after); b.Without("zed") != before {
			t.Errorf("%q comes back as %q", before, b.Without("zed"))
		}
	}
}

func TestBlockAmongTheUsersText(t *testing.T) {
	b, _ := FindBlock("above\n" + block + "\nbelow")
	if got, want := b.With("agents-md", "new\n"), "above\n<!-- cymbal-hook:begin agents-md zed -->\nnew\n"+end+"\nbelow"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := b.Without("zed"); got != "above\nbelow" {
		t.Errorf("got %q", got)
	}
}

func TestBadMarkers(t *testing.T) {
	for text, want := range map[string]string{
		"a\n" + begin + "\n":   "line 2, column 1: a cymbal-hook begin marker without",
		end + "\n" + begin:     "line 1, column 1: a cymbal-hook end marker without",
		block + "\n" + block:   "line 4, column 1: a second cymbal-hook marker",
		block + "\n" + end:     "line 4, column 1: a second cymbal-hook marker",
		beginMarker + " -->\n": "names no host",
	} {
		if _, err := FindBlock(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
