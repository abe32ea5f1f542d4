package shellparse_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

func parse(dialect shellparse.Dialect, line string) ([]*shellparse.Command, error) {
	script, err := shellparse.Parser{Dialect: dialect}.Parse(line)
	return script.Commands, err
}

// describe writes commands as "argv [facts]; …", with ? before an unknown word
// and * before a glob.
func describe(commands []*shellparse.Command) string {
	word := func(w shellparse.Word) string {
		if strings.Contains(w.Text, " ") {
			w.Text = "«" + w.Text + "»"
		}
		return map[bool]string{true: "?"}[w.Unknown] + map[bool]string{true: "*"}[w.Glob] + w.Text
	}
	stream := func(arrow string, s shellparse.Stream, peer *shellparse.Command) string {
		if peer != nil {
			return arrow + peer.Name()
		}
		return []string{"", arrow + "pipe", arrow + "file", arrow + "captured"}[s]
	}
	var out []string
	for _, c := range commands {
		var words []string
		for _, w := range c.Args {
			words = append(words, word(w))
		}
		facts := slices.DeleteFunc([]string{
			map[bool]string{true: "in " + word(c.Dir)}[c.Dir.Text != ""],
			stream("<", c.Stdin, c.From), stream(">", c.Stdout, c.To),
			c.Select, map[bool]string{true: "tested"}[c.Condition], map[bool]string{true: "xargs"}[c.Xargs],
		}, func(s string) bool { return s == "" })
		if len(facts) > 0 {
			words = append(words, "["+strings.Join(facts, " ")+"]")
		}
		out = append(out, strings.Join(words, " "))
	}
	return strings.Join(out, "; ")
}

var lines = []struct{ line, want string }{
	// words
	{``, ``},
	{`# only a comment`, ``},
	{`a 'b c' "d e" f\ g`, `a «b c» «d e» «f g»`},
	{`\a b"c"'d'`, `a bcd`},
	{`a "\"\$\\\n" '\n'`, `a "$\\n \n`},
	{`a $'\x41\t\'\u00e9\d' $'\e' $'b\000c'`, "a A\t'é\\d ?\\e ?b\\000c"},
	{"a \\\n  b\r\nc", `a b; c`},
	{`a $x "${y}z" $((1+2))`, `a ?$x ?${y}z ?$((1+2))`},
	{`a *.go '*.go' \*.go x{a,b} {1..3} {} [ab] [ ~/x`, `a **.go *.go *.go *x{a,b} *{1..3} {} *[ab] [ ~/x`},
	{`a {b,"c"} {'d',e} "{f,g}" h["i"] "["j]`, `a *{b,c} *{d,e} {f,g} *h[i] [j]`},
	{`X=1 Y=2 a`, `a`},

	// structure
	{`a; b && c || d & e`, `a; b; c; d; e`},
	{`a | b |& c`, `a [>b]; b [<a >c]; c [<b]`},
	{`{ a; b; } | { c; d; }`, `a [>c]; b [>c]; c [<b]; d [<b]`},
	{`a | (b | c) | d`, `a [>b]; b [<a >c]; c [<b >d]; d [<c]`},
	{`a | while read x; do b; done`, `a [>read]; read x [<a tested]; b [<a]`},
	{`if a | b; then c; elif d; then e; else f; fi`, `a [>b tested]; b [<a tested]; c; d [tested]; e; f`},
	{`for x in $(a); do b; done`, `a [>captured]; b`},
	{`case $(a) in x) b;; y) c;; esac`, `a [>captured]; b; c`},
	{`time a`, `a`},
	{`! a`, `a`},
	{`f() { a; }`, ``},
	{"a $(b `c`)", "a ?«$(b `c`)»; b ?`c` [>captured]; c [>captured]"},
	{`x=$(a) b`, `a [>captured]; b`},
	{`export x=$(a); [[ -n $(b) ]]`, `a [>captured]; b [>captured]`},
	{`a <(b) >(c)`, `a ?<(b) ?>(c); b [>captured]; c [<captured]`},

	// redirects
	{`a >f; b >>f; c &>f; d 1>f; e >&-`, `a [>file]; b [>file]; c [>file]; d [>file]; e [>file]`},
	{`a 2>f; b 2>&1; c >&2; d >/dev/stdout; e 3<f`, `a; b; c; d; e`},
	{`a 2>&1 >f | b`, `a [>file]; b [<pipe]`},
	{`a <f; b <<<x`, `a [<file]; b [<file]`},
	{"a <<'E'\nb $(c)\nE", `a [<file]`},
	{"a <<E\nb $(c)\nE", `a [<file]; c [<file >captured]`},
	{`{ a; b; } >f`, `a [>file]; b [>file]`},
	{`exec >f; a | b`, `exec [>file]; a [>b]; b [<a >file]`},
	{`a && b >f`, `a; b [>file]`},

	// directories
	{`cd x && cd -P ../y; a`, `cd x; cd -P ../y [in x]; a [in y]`},
	{`cd x; cd /y; a`, `cd x; cd /y [in x]; a [in /y]`},
	{`cd; cd ..; a`, `cd; cd .. [in ~]; a [in ~/..]`},
	{`(cd x); cd y | a; cd z & b`, `cd x; cd y [>a]; a [<cd]; cd z; b`},
	{`cd x; cd -; a`, `cd x; cd - [in x]; a`},
	{`cd -; a`, `cd -; a [in ?-]`},
	{`pushd x; a; popd; b`, `pushd x; a [in x]; popd [in x]; b`},
	{`cd $d/x; cd y; a`, `cd ?$d/x; cd y [in ?$d/x]; a [in ?$d/x/y]`},
	{`cd x || exit; a`, `cd x; exit [in x]; a [in x]`},
	{`a || cd x; b`, `a; cd x; b [in ?x]`},
	{`if a; then cd x; b; fi; c`, `a [tested]; cd x; b [in x]; c [in ?x]`},
	{`cd $(a)`, `cd ?$(a); a [>captured]`},

	// wrappers
	{`env -i -u X Y=1 nice -n 5 timeout -k 1 5s sudo -u me Z=2 a -x`, `a -x`},
	{`/usr/bin/time -p nohup stdbuf -oL command a`, `a`},
	{`env -C x a; b`, `a [in x]; b`},
	{`command cd x; a`, `cd x; a [in x]`},
	{`command -v a; env; timeout 5`, `command -v a; env; timeout 5`},
	{`a | xargs -0 -n1 b -x`, `a [>b]; b -x [<a xargs]`},
	{`a | xargs -I% b x/% y`, `a [>b]; b ?x/% y [<a xargs]`},
	{`a | xargs -a f b`, `a [>pipe]; b [<file xargs]`},
	{`bash -lc 'cd x; a | b'; c`, `cd x; a [in x >b]; b [in x <a]; c`},
	{`sh -eo pipefail -c 'a $1' sh x >f`, `a ?$1 [>file]`},
	{`zsh -c "bash -c 'a'" | b`, `a [>b]; b [<a]`},
	{`eval 'cd x'; a`, `cd x; a [in x]`},
	{`bash x.sh; bash -c "$x"; bash -c 'a "'; bash -nc a`, `bash x.sh; bash -c ?$x; bash -c «a "»; bash -nc a`},
	{`env -C x -C y a`, `a [in y]`},
	{`rtk a -v; rtk -vv --ultra-compact b | c`, `a -v; b [>c]; c [<b]`},
	{`rtk proxy a proxy; rtk proxy --skip-env -- b`, `a proxy; b`},
	{`rtk; rtk proxy; rtk --version`, `rtk; rtk proxy; rtk --version`},
	{`cd C:/x; cd ../..; a`, `cd C:/x; cd ../.. [in C:/x]; a [in C:/]`},
	{`pwsh -NoProfile -c 'a b\c | d' | e`, `a b\c [>d]; d [<a >e]; e [<d]`},
	{`powershell.exe -ExecutionPolicy Bypass a "'b c'"`, `a «b c»`},
	{`pwsh -wd 'x\y' -Command a; b`, `pwsh -wd x\y -Command a; b`},
	{`pwsh a.ps1; pwsh -File a; pwsh -e YQA=; pwsh -c -; pwsh -c "$x"`, `pwsh a.ps1; pwsh -File a; pwsh -e YQA=; pwsh -c -; pwsh -c ?$x`},
	{`ssh box a`, `ssh box a`},

	// runners
	{`mise exec -- a -x; mise x -C y node@20 go -- b -- c`, `a -x; b -- c [in y]`},
	{`mise exec a; mise run -- a; mise -- a; mise x -c 'a'`, `mise exec a; mise run -- a; mise -- a; mise x -c a`},
	{`uv run --with x a -q; uv --directory y run -- b; uv pip a; uv run --new a`, `a -q; b [in y]; uv pip a; uv run --new a`},
	{`direnv exec . a; direnv exec .; direnv allow . a`, `a; direnv exec .; direnv allow . a`},
	{`nix develop .#ci -c a -c; nix shell x#y --command b; nix develop`, `a -c; b; nix develop`},
	{`poetry run bundle exec pnpm -C y exec conda run -n x op run -- npm exec -- a`, `a [in y]`},
}

func TestParse(t *testing.T) {
	for _, tt := range lines {
		commands, err := parse(shellparse.Bash, tt.line)
		if err != nil {
			t.Errorf("%s: %v", tt.line, err)
		}
		if diff := cmp.Diff(tt.want, describe(commands)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.line, diff)
		}
	}
}

func TestName(t *testing.T) {
	for line, want := range map[string]string{`/bin/a`: "a", `'C:\bin\a.exe'`: "a", `$x`: "", `''`: ""} {
		if commands, _ := parse(shellparse.Bash, line); commands[0].Name() != want {
			t.Errorf("%s: Name() = %q, want %q", line, commands[0].Name(), want)
		}
	}
}

func TestWrapper(t *testing.T) {
	for line, want := range map[string]string{
		`a`: "", `env rtk a`: "rtk", `rtk proxy a`: "rtk proxy", `rtk proxy sh -c a`: "",
	} {
		if commands, _ := parse(shellparse.Bash, line); commands[0].Wrapper != want {
			t.Errorf("%s: Wrapper = %q, want %q", line, commands[0].Wrapper, want)
		}
	}
}

func quote(t interface{ Fatal(...any) }, s string) string {
	quoted, err := syntax.Quote(s, syntax.LangBash)
	if err != nil {
		t.Fatal(err)
	}
	return quoted
}

func TestLimits(t *testing.T) {
	nest := func(open, closing string, n int) string {
		return strings.Repeat(open, n) + "a" + strings.Repeat(closing, n)
	}
	tests := []struct{ name, line, limit string }{
		{"long heredoc", "cat <<'E'\n" + strings.Repeat("((((( && | $(\n", 9000) + "E", ""},
		{"long line", "a " + strings.Repeat("b", 128<<10), "128 KiB"},
		{"10000 words", nest("a ", "", 9999), ""},
		{"10001 words", nest("a ", "", 5000) + ";" + nest("a ", "", 4999), "10000 words"},
		{"1000 stages", nest("a|", "", 999), ""},
		{"1000 links", nest("a&&", "", 999), ""},
		{"60000 stages", nest("a|", "", 60000), "10000 words"},
		{"199 levels", nest("( ", " )", 199), ""},
		{"199 levels in a long line", nest("( ", strings.Repeat(" ", 20)+")", 199), ""},
		{"201 levels", nest("( ", " )", 201), "200 levels"},
		{"deep words", "a " + nest("${a:-", "}", 300), "200 levels"},
		{"deep wrappers", nest("env ", "", 300), "200 levels"},
		{"unclosed", strings.Repeat("(", 120000), "200 levels"},
		{"unclosed in a shell", "sh -c '" + strings.Repeat("$(", 60000) + "'", "200 levels"},
		{"deep shells", nest("pwsh -c ", "", 99), ""},
		{"deep expression", "a " + nest("$((", "))", 20000), "200 levels"},
	}
	for _, tt := range tests {
		_, err := parse(shellparse.Bash, tt.line)
		if tt.limit == "" && err != nil {
			t.Errorf("%s: %v", tt.name, err)
		}
		if tt.limit != "" && (!errors.Is(err, shellparse.ErrLimit) || !strings.Contains(err.Error(), tt.limit)) {
			t.Errorf("%s: got %v, want the limit of %s", tt.name, err, tt.limit)
		}
	}
	if _, err := parse(shellparse.Bash, shellparse.Bash.Join(make([]string, 300<<10)...)); !errors.Is(err, shellparse.ErrLimit) {
		t.Errorf("a long argv: got %v, want a limit", err)
	}
	if _, err := parse(shellparse.Bash, `a "b`); err == nil || errors.Is(err, shellparse.ErrLimit) {
		t.Errorf("an open quote: got %v, want a syntax error", err)
	}
}

func TestQuotingRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.String().Filter(func(s string) bool { return !strings.Contains(s, "\x00") }).Draw(t, "word")
		commands, err := parse(shellparse.Bash, "a "+quote(t, want))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(shellparse.Word{Text: want}, commands[0].Args[1]); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, tt := range lines {
		f.Add(tt.line)
	}
	f.Fuzz(func(t *testing.T, line string) { checkCommands(t, shellparse.Bash, line) })
}

// checkCommands tests what holds for any line.
func checkCommands(t *testing.T, dialect shellparse.Dialect, line string) {
	commands, err := parse(dialect, line)
	if err != nil && commands != nil {
		t.Fatalf("both commands and %v", err)
	}
	for i, c := range commands {
		switch {
		case len(c.Args) == 0:
			t.Fatalf("command %d has no words", i)
		case c.To != nil && (c.Stdout != shellparse.Pipe || slices.Index(commands, c.To) <= i):
			t.Fatalf("command %d writes backwards, or not to a pipe", i)
		case c.From != nil && (c.Stdin != shellparse.Pipe || slices.Index(commands, c.From) >= i):
			t.Fatalf("command %d reads forwards, or not from a pipe", i)
		}
	}
}
