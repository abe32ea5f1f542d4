package getopt

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type word string

func (w word) String() string { return string(w) }

func TestScan(t *testing.T) {
	table := Table[string]{
		{"bare", "-n -r --null"},
		{"value", "-A= --after="},
		{"attached", "-i?"},
		{"number", "-C# -NUM"},
	}
	tests := map[string]string{
		"-nr x":              "bare() bare() <x>",
		"-nA3 x":             "bare() value(3) <x>",
		"-nA 3 x":            "bare() value(3) <x>",
		"x --after=3 --null": "<x> value(3) bare()",
		"--after -n":         "value(-n)",
		"--after= x":         "value() <x>",
		"-i x -i{}":          "attached() <x> attached({})",
		"-C 3 -C x":          "number(3) number() <x>",
		"-n25r":              "bare() number() bare()",
		"- -- -n --":         "<-> | <-n> <-->",
		"-nz --nul":          "bare() ?-nz ?--nul",
		"-A":                 "?-A",
	}
	for line, want := range tests {
		var words []word
		for w := range strings.FieldsSeq(line) {
			words = append(words, word(w))
		}
		var got []string
		for _, arg := range Scan(table, words) {
			got = append(got, map[Kind]string{
				Flag:      fmt.Sprintf("%s(%s)", arg.Role, arg.Value),
				Unlisted:  "?" + arg.Value,
				Operand:   "<" + arg.Value + ">",
				Separator: "|",
			}[arg.Kind])
		}
		if diff := cmp.Diff(want, strings.Join(got, " ")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}

func TestBind(t *testing.T) {
	cmdlet := Cmdlet[string]{
		Named:      Table[string]{{"pattern", "-Pattern="}, {"path", "-Path= -LiteralPath="}, {"raw", "-Raw"}, {"skip", "-Skip= -SkipLast"}},
		Positional: []string{"pattern", "path"},
	}
	// A number stands for a value.
	for args, want := range map[string]string{
		"0 1":             "map[path:1 pattern:0]",
		"0 Pattern 2":     "map[path:0 pattern:2]",
		"lit 1 PATT: r":   "map[path:1 pattern:PATT: raw:r]",
		"skip 1 ea 3 4 v": "map[pattern:4 skip:1]",
		"Raw:":            "fails",
		"pat 1":           "fails",
		"ski 1":           "fails",
		"Other":           "fails",
		"Path":            "fails",
		"Path Raw":        "fails",
		"0 1 2":           "fails",
	} {
		var params []param
		for arg := range strings.FieldsSeq(args) {
			params = append(params, param(arg))
		}
		got := "fails"
		if bound, ok := Bind(cmdlet, params); ok {
			texts := map[string]string{}
			for role, arg := range bound {
				texts[role] = string(arg)
			}
			got = fmt.Sprint(texts)
		}
		if got != want {
			t.Errorf("%s: got %v, want %s", args, got, want)
		}
	}
}

type param string

func (p param) String() string { return strings.Trim(string(p), "0123456789") }
