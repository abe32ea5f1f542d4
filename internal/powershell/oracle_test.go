package powershell

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cymbal-hook/cymbal-hook/internal/pwshtest"
)

var (
	linesFile = flag.String("lines", "", "a JSON array of more lines to compare with PowerShell's parser")
	generated = flag.Int("generated", 1000, "how many lines of each kind to generate")
	seed      = flag.Uint64("seed", 1, "the seed of the generated lines")
)

// A reading is what a parser makes of a line.
type reading struct {
	Error    string
	Commands []command
}

type command struct {
	Words      []string
	Stage      int // its place in its pipeline
	Redirected bool
}

// describe writes a word with a mark for its kind, as testdata/oracle.ps1 does.
func describe(n *Node) string {
	var parts []string
	if n.Kind == List || n.Kind == Parameter {
		for _, part := range n.Parts {
			parts = append(parts, describe(part))
		}
	}
	switch n.Kind {
	case Bare, Quoted:
		return "=" + n.Text
	case Template:
		return "$" + n.Text
	case List:
		return "[" + strings.Join(parts, ",") + "]"
	case Parameter:
		return "-" + string([]rune(n.Text)[1:]) + strings.Join(parts, "")
	}
	return "?"
}

func read(line string) (r reading) {
	statements, err := Parse(line)
	if err != nil {
		return reading{Error: err.Error()}
	}
	var visit func(nodes []*Node, arePiped bool)
	visit = func(nodes []*Node, arePiped bool) {
		for i, n := range nodes {
			if n.Kind == Command {
				c := command{Redirected: n.Redirected}
				if arePiped {
					c.Stage = i
				}
				for _, part := range n.Parts {
					c.Words = append(c.Words, describe(part))
				}
				r.Commands = append(r.Commands, c)
			}
			visit(n.Parts, n.Kind == Pipeline)
			visit(n.Targets, false)
		}
	}
	visit(statements, false)
	return r
}

// compare fails for each line that we read and PowerShell refuses, or reads another way.
// It returns the lines that only PowerShell reads.
func compare(t *testing.T, lines []string) (refused []string) {
	t.Helper()
	var want []reading
	pwshtest.Run(t, "testdata/oracle.ps1", lines, &want)
	agreed := 0
	for i, line := range lines {
		switch got := read(line); {
		case got.Error != "" && want[i].Error == "":
			refused = append(refused, fmt.Sprintf("%q: %s", line, got.Error))
		case got.Error != "":
		case want[i].Error != "":
			t.Errorf("%q was read, but PowerShell says %s", line, want[i].Error)
		case !cmp.Equal(want[i], got, cmpopts.EquateEmpty()):
			t.Errorf("%q:\n want %+v\n  got %+v", line, want[i].Commands, got.Commands)
		default:
			agreed++
		}
	}
	t.Logf("of %d lines, %d are read alike and %d only by PowerShell", len(lines), agreed, len(refused))
	return refused
}

func compareStrictly(t *testing.T, lines []string) {
	t.Helper()
	for _, refusal := range compare(t, lines) {
		t.Errorf("PowerShell reads %s", refusal)
	}
}

func TestTableAgainstPowerShell(t *testing.T) {
	compareStrictly(t, slices.Concat(valid, invalid))
}

func TestFileAgainstPowerShell(t *testing.T) {
	if *linesFile == "" {
		t.Skip("no file was named with -lines")
	}
	var lines []string
	data, err := os.ReadFile(*linesFile)
	if err == nil {
		err = json.Unmarshal(data, &lines)
	}
	if err != nil {
		t.Fatal(err)
	}
	compareStrictly(t, lines)
}

// grammar has ways to write each <symbol>. The first of each leads to an end.
var grammar = map[string][]string{
	"script": {"<statement>", "<statement>; <script>", "<statement>\n<script>", "<statement> # note\r\n<script>"},
	"statement": {
		"<pipeline>", "<pipeline>", "<pipeline> && <pipeline>", "<pipeline> ||\n<pipeline>", "$v = <statement>",
		"if (<pipeline>) { <script> } else { <script> }", "foreach ($v in <pipeline>) {<script>}",
		"try { <script> } catch { <script> }", "function f($a) { <script> }", "while (<value>) { <script> }",
	},
	"pipeline":  {"<command>", "<command> | <command>", "<value> |\n <command>", "<value> <operator> <value>", "<command> > <word>"},
	"command":   {"<name>", "<name> <arguments>", "<name> <arguments>", "& <value> <arguments>", "<name> <arguments> 2>&1"},
	"name":      {"rg", "Get-Item", `.\a.ps1`, "%", "?", "7z", `C:\bin\a.exe`},
	"arguments": {"<argument>", "<argument> <arguments>", "<argument> `\n <arguments>"},
	"argument":  {"<word>", "<value>", "-Name", "-n:<word>", "-n:<value>", "<word>,<word>", "<value>, <word>", "--x=<word>", "-A5"},
	"word":      {"a", `src\a.cs`, "*.go", "é", "a<string>", "<word>`$", "<word>` b", "$v/<word>", "a#b", "1..2", "..", "10"},
	"value": {
		"$v", "<string>", "<string>", "$env:PATH", "(<pipeline>)", "$(<script>)", "@(<script>)", "{ <script> }",
		"$v.Name", "(<pipeline>)[1..2]", "$v.Call(<value>, 1)", "@{ k = <pipeline> }", "@'\n<text>\n'@", "@\"\n<text>\n\"@",
	},
	"string":   {"'<text>'", `"<text>"`, "'it''s'", `"a ""b"" c"`, "“<text>”", `"$(<name> a)"`},
	"text":     {"a", "a b", "<text>|<text>", `\b<text>\(`, "<text>`t", "$v <text>", "<text>; #", "{0}", "é$ "},
	"operator": {"+", "-eq", "-f", "-join", "-notmatch", "..", ",", "??", "-and"},
}

func generate(r *rand.Rand, text string, depth int) string {
	for symbol, ways := range grammar {
		if rest, ok := strings.CutPrefix(text, "<"+symbol+">"); ok {
			way := ways[0]
			if depth > 0 {
				way = ways[r.IntN(len(ways))]
			}
			return generate(r, way, depth-1) + generate(r, rest, depth)
		}
	}
	if text == "" {
		return ""
	}
	return text[:1] + generate(r, text[1:], depth)
}

func TestGeneratedAgainstPowerShell(t *testing.T) {
	r := rand.New(rand.NewPCG(*seed, 0))
	lines := make([]string, *generated)
	for i := range lines {
		lines[i] = generate(r, "<script>", 3+i%4)
	}
	compareStrictly(t, lines)
}

// A damaged line may be refused although PowerShell reads it, but is never misread.
func TestDamagedAgainstPowerShell(t *testing.T) {
	r := rand.New(rand.NewPCG(*seed, 1))
	marks := []rune("`'\"$@#(){}[]<>|&;,.:-=*!?%+\\/ \n1a’–")
	lines := make([]string, *generated)
	for i := range lines {
		line := []rune(generate(r, "<statement>", 3+i%4))
		if i%2 == 0 {
			line = []rune(valid[r.IntN(len(valid))])
		}
		for range 1 + r.IntN(2) {
			at := r.IntN(len(line) + 1)
			line = append(append(line[:at:at], marks[r.IntN(len(marks))]), line[min(at+r.IntN(2), len(line)):]...)
		}
		lines[i] = string(line)
	}
	compare(t, lines)
}
