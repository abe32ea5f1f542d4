package nudge_test

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// TestMain fixes the seed, so that a run can be repeated. -rapid.seed overrides it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "500")
	os.Exit(m.Run())
}

// A search is a command in parts, each flag together with its value.
type search struct {
	tool     string
	flags    [][]string
	operands []string
}

func (s search) argv() []string {
	return slices.Concat([]string{s.tool}, slices.Concat(s.flags...), []string{"--"}, s.operands)
}

var searches = rapid.Custom(func(t *rapid.T) search {
	s := search{tool: rapid.SampledFrom([]string{"rg", "egrep"}).Draw(t, "tool")}
	flags := [][]string{{"-n"}, {"-i"}, {"-w"}, {"-A", "3"}, {"-B2"}, {"--max-count=5"}, {"--color=never"}}
	if s.tool == "rg" {
		flags = append(flags, []string{"-g", "*.go"}, []string{"-tpy"}, []string{"-F"})
	} else {
		s.flags, flags = [][]string{{"-r"}}, append(flags, []string{"--include", "*.{ts,tsx}"})
	}
	s.flags = append(s.flags, rapid.SliceOfN(rapid.SampledFrom(flags), 0, 5).Draw(t, "flags")...)
	s.operands = append([]string{rapid.SampledFrom(patterns).Draw(t, "pattern")[0]},
		rapid.SliceOfN(rapid.SampledFrom([]string{".", "src", "my dir", "a.go", "docs"}), 0, 2).Draw(t, "paths")...)
	return s
})

func singleQuoted(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

var quotings = []func(string) string{
	singleQuoted,
	func(s string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(s) + `"`
	},
	func(s string) string { return "$'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(s) + "'" },
	func(s string) string { return "''" + regexp.MustCompile(`.`).ReplaceAllString(s, `\$0`) },
}

// line quotes each half of each word in a way of its own.
func line(t *rapid.T, argv []string) string {
	var words []string
	for _, arg := range argv {
		cut, quoting := rapid.IntRange(0, len(arg)).Draw(t, "cut"), rapid.SampledFrom(quotings)
		words = append(words, quoting.Draw(t, "left")(arg[:cut])+quoting.Draw(t, "right")(arg[cut:]))
	}
	return strings.Join(words, " ")
}

func sameAnswer(t *rapid.T, argv []string, line string) {
	want, got := answer(nudge.Call{Dir: project, Argv: argv}), answer(nudge.Call{Dir: project, Line: line})
	if got != want {
		t.Fatalf("%q gets %q, but %s gets %q", argv, want, line, got)
	}
}

func TestQuotingDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		argv := searches.Draw(t, "search").argv()
		sameAnswer(t, argv, line(t, argv))
	})
}

func TestFlagOrderDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := searches.Draw(t, "search")
		parts := append(slices.Clone(s.flags), s.operands)
		shuffled := slices.Concat(rapid.Permutation(parts).Draw(t, "order")...)
		sameAnswer(t, s.argv(), line(t, append([]string{s.tool}, shuffled...)))
	})
}

func TestWrappingDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		argv := searches.Draw(t, "search").argv()
		wrapped := line(t, argv)
		for range rapid.IntRange(1, 4).Draw(t, "depth") {
			wrapped = rapid.SampledFrom([]string{"bash -c ", "zsh -lc ", "timeout 5 sh -c "}).Draw(t, "shell") + singleQuoted(wrapped)
		}
		sameAnswer(t, argv, wrapped)
	})
}

var operand = map[nudge.Verb]*regexp.Regexp{
	nudge.VerbShow:      regexp.MustCompile(`^(.+\.\w+[*?]*:)?[\pL_][\pL\p{Nd}_]+[!?]?$`),
	nudge.VerbOutline:   regexp.MustCompile(`^[^-].*\w$`),
	nudge.VerbImporters: regexp.MustCompile(`^[a-z@][\w@./-]+$`),
}

// checkWellFormed fails unless a shell would run the suggestion as one cymbal
// command, with operands of the kind that the verb takes.
func checkWellFormed(t *testing.T, call nudge.Call) {
	report := nudge.Analyze(call)
	s, ok := report.Suggestion()
	if !ok {
		if reason := report.Reason(); reason == "" || reason.Text() == string(reason) {
			t.Fatalf("silence without a reason: %q", reason)
		}
		return
	}
	script, err := shellparse.Parser{}.Parse(s.String())
	commands := script.Commands
	if err != nil || len(commands) != 1 || len(commands[0].Args) < 3 || strings.ContainsAny(s.Message(), "<>\n") {
		t.Fatalf("malformed: %s (%v)", s, err)
	}
	shape := operand[s.Verb]
	if shape == nil {
		shape = regexp.MustCompile(`^[\pL_][\pL\p{Nd}_]+$`)
	}
	for _, arg := range commands[0].Args[2:] {
		if arg.Text == "--path" {
			shape = operand[nudge.VerbOutline]
			continue
		}
		if arg.Unknown || arg.Glob || !shape.MatchString(arg.Text) {
			t.Fatalf("bad operand %q in %s", arg.Text, s)
		}
	}
	if len(s.Message()) > 800 {
		t.Fatalf("too long: %s", s.Message())
	}
}

func FuzzLine(f *testing.F) {
	for _, line := range []string{
		`rg -A3 'def save!' a.rb | head`, `git -C src grep -W 'func Load' -- db.go`, `grep -n '^func ' 'my dir/a.go'`,
		`find . \( -name '*.go' -o -name 'User*' \) -exec grep -l FindUser {} +`, `sudo sh -c "cd src; fd -e go | xargs rg Foo"`,
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) { checkWellFormed(t, nudge.Call{Dir: project, Line: line}) })
}

func FuzzPattern(f *testing.F) {
	syntaxes := []nudge.Syntax{nudge.Regexp, nudge.Basic, nudge.Extended, nudge.Fixed, nudge.Glob, nudge.FileRegexp}
	for i, tt := range patterns {
		f.Add(tt[0], uint8(i))
	}
	f.Fuzz(func(t *testing.T, pattern string, syntax uint8) {
		search := nudge.Search{Patterns: []string{pattern}, Syntax: syntaxes[int(syntax)%len(syntaxes)]}
		checkWellFormed(t, nudge.Call{Search: &search})
	})
}
