package edit

import (
	"strings"
	"testing"
)

func findRoots(t *testing.T, text string) TOMLList {
	t.Helper()
	list, err := FindTOMLList(text, "box", "roots")
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return list
}

func TestTOMLAdditionsAreUndone(t *testing.T) {
	for before, want := range map[string]string{
		"":                                    "[box]\nroots = [\"x\"]\n",
		"n = nan # no end":                    "n = nan # no end\n[box]\nroots = [\"x\"]\n",
		"s = '''\n[box]\n'''\n":               "s = '''\n[box]\n'''\n\n[box]\nroots = [\"x\"]\n",
		"[other]\nbox.roots = []\n":           "[other]\nbox.roots = []\n\n[box]\nroots = [\"x\"]\n",
		"[ 'box' ] # mine\nnet = true\n[b]\n": "[ 'box' ] # mine\nroots = [\"x\"]\nnet = true\n[b]\n",
		"box.net = true\n\n[b]\n":             "box.net = true\nbox.roots = [\"x\"]\n\n[b]\n",
		"box = { net = true }\n":              "box = { roots = [\"x\"], net = true }\n",
		"box = {}\n":                          "box = {roots = [\"x\"]}\n",
		"box = {roots = ['é']}\n":             "box = {roots = [\"x\", 'é']}\n",
		"[box]\nroots = [ ]\n":                "[box]\nroots = [\"x\" ]\n",
		"[box]\nroots = [ # a\n\t'a',\n]\n":   "[box]\nroots = [ # a\n\t\"x\",\n\t'a',\n]\n",
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			if eol != "\n" && !strings.Contains(before, "\n") {
				continue
			}
			before, want, memo := strings.ReplaceAll(before, "\n", eol), strings.ReplaceAll(want, "\n", eol), Memo{}
			if got, err := findRoots(t, before).With("x", memo); got != want {
				t.Errorf("%q became %q, %v; want %q", before, got, err, want)
			} else if back := findRoots(t, got).Without("x", memo); back != before {
				t.Errorf("%q came back as %q", before, back)
			}
		}
	}
}

func TestTOMLChangesSinceStay(t *testing.T) {
	memo := Memo{}
	if _, err := findRoots(t, "a = 1\n").With("x", memo); err != nil {
		t.Fatal(err)
	}
	for since, want := range map[string]string{
		"a = 1\n\n[box]\nroots = [\"x\"]\n\n[trust]\n":  "a = 1\n\n[trust]\n",
		"a = 1\n\n[box]\nroots = [\"x\"]\nnet = true\n": "a = 1\n\n[box]\nnet = true\n",
		"a = 1\n\n[box]\nroots = [\"x\", 'b']\n":        "a = 1\n\n[box]\nroots = ['b']\n",
		"a = 1\n\n[box]\nroots = ['b', 'x'] # c\n":      "a = 1\n\n[box]\nroots = ['b'] # c\n",
		"a = 1\n\n[box]\nroots = [\"x\"] # mine\n":      "a = 1\n# mine\n",
		"a = 1\nb = 2\n[box]\nroots = [\"x\"]\n[c]\n":   "a = 1\nb = 2\n[c]\n",
		"a = 1\r\n\r\n[box]\r\nroots = [\"x\"]\r\n":     "a = 1\r\n",
	} {
		if got := findRoots(t, since).Without("x", memo); got != want {
			t.Errorf("%q became %q, want %q", since, got, want)
		}
	}
}

func TestTOMLLinesAddedAfterOursStayLines(t *testing.T) {
	for _, before := range []string{"a = 1", "a = 1 # c", "a = 1\r\nb = 2"} {
		for _, since := range []string{"# mine\n", "[trust]\n", "\n[trust]\nb = 1"} {
			memo := Memo{}
			text, _ := findRoots(t, before).With("x", memo)
			if got, want := findRoots(t, text+since).Without("x", memo), before+lineEnd(before)+since; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestTOMLRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\nb = \n":                     "line 2, column",
		"[box]\nroots = 'a'\n":              `line 2, column 6: "roots" must be a list of strings`,
		"[box]\nroots = [1]\n":              "must be a list of strings",
		"box = 1\n":                         `"box" must be a table`,
		"[[box]]\n":                         `"box" must be a table`,
		"a = " + strings.Repeat("[", 8<<20): "line 1",
	} {
		list, err := FindTOMLList(text, "box", "roots")
		if err == nil {
			_, err = list.With("x", Memo{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
