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
		for arg := range Scan(table, words) {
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
	// A dot stands for a value.
	for args, want := range map[string]string{
		". .":             "pattern=0 path=1",
		". Pattern .":     "pattern=2 path=0",
		"lit . PATT: r":   "path=1 pattern=2 raw=3",
		"skip . ea . . v": "skip=1 pattern=4",
		"pat .":           "fails",
		"ski .":           "fails",
		"Other":           "fails",
		"Path":            "fails",
		"Path Raw":        "fails",
		". . .":           "fails",
	} {
		var names []word
		for arg := range strings.FieldsSeq(args) {
			names = append(names, word(strings.Trim(arg, ".")))
		}
		got := []string{"fails"}
		if bound, ok := Bind(cmdlet, names); ok {
			got = nil
			for _, arg := range bound {
				got = append(got, fmt.Sprintf("%s=%d", arg.Role, arg.Index))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", args, got, want)
		}
	}
}
