package edit

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestYAMLList(t *testing.T) {
	for before, after := range map[string]string{
		"":                                   "read:\n  - x.md\n",
		"# only this\n":                      "# only this\nread:\n  - x.md\n",
		"model: a":                           "model: a\nread:\n  - x.md",
		"---\r\n# é\r\nmodel: a\r\n":         "---\r\n# é\r\nmodel: a\r\nread:\r\n  - x.md\r\n",
		"read: é.md   # mine\nmodel: a\n":    "read: [é.md, x.md]   # mine\nmodel: a\n",
		"read: 'a b.md'":                     "read: ['a b.md', x.md]",
		"read:\n  \"a.md\"\n":                "read:\n  [\"a.md\", x.md]\n",
		"read: [ a.md , b.md ] # mine\n":     "read: [ a.md , b.md, x.md ] # mine\n",
		"read: [\n  a.md, # mine\n]\n":       "read: [\n  a.md, x.md, # mine\n]\n",
		"read: []\n":                         "read: [x.md]\n",
		"read: # none yet\nmodel: a\n":       "read: # none yet\n  - x.md\nmodel: a\n",
		"read:\n- a.md # mine\n\nmodel: a\n": "read:\n- a.md # mine\n- x.md\n\nmodel: a\n",
		"\"read\":\r\n    -   a.md":          "\"read\":\r\n    -   a.md\r\n    -   x.md",
		"lint:\n  read: no\n# read: a.md\n":  "lint:\n  read: no\n# read: a.md\nread:\n  - x.md\n",
	} {
		memo := Memo{}
		list, err := FindYAMLList(before, "read")
		if err != nil {
			t.Errorf("%q: %v", before, err)
			continue
		}
		got, err := list.With("x.md", nil, memo)
		if diff := cmp.Diff(after, got); diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", before, err, diff)
		}
		if list, _ = FindYAMLList(after, "read"); list.Without("x.md", memo) != before {
			t.Errorf("%q comes back as %q", before, list.Without("x.md", memo))
		}
	}
}

func TestYAMLRemovalWithoutAMemo(t *testing.T) {
	for before, after := range map[string]string{
		"read: x.md\nmodel: a\n":         "model: a\n",
		"read: [x.md, a.md]\n":           "read: [a.md]\n",
		"read:\n  - x.md\n  - a.md\n":    "read:\n  - a.md\n",
		"a: b\nread:\n  - x.md # mine\n": "a: b\n# mine\n",
	} {
		if list, _ := FindYAMLList(before, "read"); list.Without("x.md", Memo{}) != after {
			t.Errorf("%q: got %q, want %q", before, list.Without("x.md", Memo{}), after)
		}
	}
}

func TestYAMLErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a: b\nread: [a.md\n":        "line 2",
		"read: a\nread: b\n":         "line 2, column 1",
		"a: b\rread: c\r":            "a lone CR",
		"- a\n":                      "the top level must be a mapping",
		"read:\n  a: b\n":            `"read" must be a file name or a list`,
		"read: *files\n":             `"read" must be a file name or a list`,
		"a: b\n---\nc: d\n":          "a second YAML document",
		"{model: a}\n":               "in this layout; write it as a list",
		"read: a,b.md\n":             "in this layout; write it as a list",
		strings.Repeat("[", 10_001):  "more than 10000 lists",
		strings.Repeat("- ", 10_001): "more than 10000 lists",
		strings.Repeat("[", 10_000):  "line 1",
		strings.Repeat("- ", 10_000): "must be a mapping",
	} {
		list, err := FindYAMLList(text, "read")
		if err == nil {
			_, err = list.With("x.md", nil, Memo{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}
