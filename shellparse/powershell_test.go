package shellparse_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/cymbal-hook/cymbal-hook/internal/pwshtest"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

var powerShellLines = []struct{ line, want string }{
	// words
	{`a src\b.cs 'c d' "e""f" g` + "` h", `a src\b.cs «c d» e"f «g h»`},
	{`a $x "$y/z" $h.k *.go '*.go'`, `a ?$x ?$y/z ?$h.k **.go *.go`},
	{`a b,c d, e -f:g -h: i -j:$k @('l', 'm')`, `a b,c ?«d, e» -f:g -h: i ?-j:$k l m`},
	{"a @'\nb\n'@ # c", `a b`},
	{`& 'C:\Program Files\a.exe' b; & $c; . .\d.ps1`, `«C:\Program Files\a.exe» b; ?$c; .\d.ps1`},

	// structure
	{"a; b && c || d\ne", `a; b; c; d; e`},
	{`a | b | c`, `a [>b]; b [<a >c]; c [<b]`},
	{`'x' | a; $y | b`, `a [<file]; b [<file]`},
	{`(a | b) | c; @(d; e) | f`, `a [>b]; b [<a >c]; c [<b]; d [>f]; e [>f]; f [<e]`},
	{`& { a; b } | c`, `a [>c]; b [>c]; c [<b]`},
	{`$x = a | b; $y += c`, `a [>b]; b [<a >captured]; c [>captured]`},
	{`a (b) "$(c)"; (d) + 1; [void](e); (f).Trim()`, `a ?(b) ?$(c); b [>captured]; c [>captured]; d [>captured]; e [>captured]; f [>captured]`},
	{`(a)[1..5]; (b | c).Matches.Count; (d)[0..1] -join ',' | e`, `a [[1..5]]; b [>c]; c [<b .Matches.Count]; d [>e [0..1]]; e [<d]`},
	{`if (a | b) { c } elseif (-not (d)) { e } else { f }`, `a [>b tested]; b [<a >captured tested]; c; d [>captured]; e; f`},
	{`foreach ($x in a) { b }; while (c) { return d }`, `a [>captured]; b; c [>captured tested]; d`},
	{`$x = if ($y) { a }`, `a [>captured]`},
	{`function f { a }; $x = { b }; Start-Job { c }`, `Start-Job ?«{ c }»`},
	{`a | % { b $_ | c } | d`, `a [>%]; % ?«{ b $_ | c }» [<a >d]; b ?$_ [<a >c xargs]; c [<b >d]; d [<c]`},
	{`a | % { $_ | b }`, `a [>%]; % ?«{ $_ | b }» [<a]; b [<file]`},
	{`a | ? { b }`, `a [>?]; ? ?«{ b }» [<a]; b [>captured tested]`},

	// redirects
	{`a > f; b >> f; c *> f; d > $null; (e) > f`, `a [>file]; b [>file]; c [>file]; d [>file]; e [>file]`},
	{`a 2> f; b 2>&1; c 2>$null | d`, `a; b; c [>d]; d [<c]`},

	// locations
	{`Set-Location x\y; CD ..\z; a`, `Set-Location x\y; CD ..\z [in x/y]; a [in x/z]`},
	{`sl -ea Stop -lit 'C:\x y'; cd..; cd ..\..; a`, `sl -ea Stop -lit «C:\x y»; cd.. [in «C:/x y»]; cd ..\.. [in C:/]; a [in C:/]`},
	{`Push-Location -Path:x; a; Pop-Location; b`, `Push-Location -Path:x; a [in x]; Pop-Location [in x]; b`},
	{`pushd x; try { a } finally { popd }; b`, `pushd x; a [in x]; popd [in x]; b`},
	{`& { cd x }; $(cd y); a`, `cd x; cd y [in x]; a [in x/y]`},
	{`if ($y) { cd x }; a`, `cd x; a [in ?x]`},
	{`cd $env:TEMP; a`, `cd ?$env:TEMP; a [in ?$env:TEMP]`},
	{`cd HKLM:\x; a`, `cd HKLM:\x; a [in ?HKLM:/x]`},
	{`cd; a; cd C:\; D:; b`, `cd; a [in ?-]; cd C:\ [in ?-]; D: [in C:/]; b [in ?-]`},
	{`cd x y; a`, `cd x y; a [in ?-]`},

	// wrappers
	{`RTK.exe proxy a b`, `a b`},
	{`pwsh -nop -Command "cd x; a | b"; c`, `cd x; a [in x >b]; b [in x <a]; c`},
	{`bash -lc 'a b\c'`, `a bc`},
	{`cmd /c a /b:"c d" | e; cmd.exe /d /C 'f  "g h"'`, `a «/b:c d» [>e]; e [<a]; f «g h»`},
	{`cmd /c 'a | b'; cmd /c a %b%; cmd /k a; cmd /c 'a "b'`, `cmd /c «a | b»; cmd /c a %b%; cmd /k a; cmd /c «a "b»`},
	{`iex 'cd x'; a`, `cd x; a [in x]`},
}

func TestParsePowerShell(t *testing.T) {
	for _, tt := range powerShellLines {
		commands, err := parse(shellparse.PowerShell, tt.line)
		if err != nil {
			t.Errorf("%s: %v", tt.line, err)
		}
		if diff := cmp.Diff(tt.want, describe(commands)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.line, diff)
		}
	}
}

func describeParams(c *shellparse.Command) string {
	var out []string
	for _, p := range c.Params {
		text := fmt.Sprint(p.Name, p.Values)
		if p.From != nil {
			text += describe([]*shellparse.Command{p.From})
		}
		out = append(out, text)
	}
	return strings.Join(out, " ")
}

func TestParams(t *testing.T) {
	for line, want := range map[string]string{
		`a -b c -d:e, 'f' '-g' –h`: `b[] [c] d:[e f] [-g] h[]`,
		`a @('b', 'c') -- -d`:      `[b c] [-d]`,
		`a -b (c).FullName`:        `b[] [(c).FullName]c [>captured .FullName]`,
		`a -b:$true -c:$false`:     `b[]`,
		`rtk a -b`:                 ``,
	} {
		commands, err := parse(shellparse.PowerShell, line)
		if err != nil {
			t.Fatal(err)
		}
		if got := describeParams(commands[0]); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
	commands, _ := parse(shellparse.PowerShell, shellparse.PowerShell.Join("A", "-b", "c", "-1"))
	if got, want := commands[0].Name()+" "+describeParams(commands[0]), "a b[] [c] [-1]"; got != want {
		t.Errorf("an argv: got %s, want %s", got, want)
	}
}

func TestVariables(t *testing.T) {
	for line, want := range map[string]string{
		`$X = 'b'`: "b", `$x = 1; $x = (2)`: "2", `$y = 'b'; $x = $y`: "b", `$x = b | c (d)`: "from c", `$x = @(b)`: "from b",
		`$x = 1; if ($y) { $z = 2 }`: "1", `$x = "$y"`: "", `$x = (b).c`: "", `$x = b > f`: "", `$x = @(b; c)`: "",
		`$x = 1; $x += 1`: "", `$x = 1; $x++`: "", `$x = 1; $x, $y = 2, 3`: "", `$x = 1; $script:x = 2`: "", `$x = b; $x[0] = 1`: "",
		`if ($y) { $x = 1 }`: "", `$x = 1; b | % { $x = 2 }`: "", `& { $x = 1 }`: "", `$x = 1; foreach ($x in 2, 3) {}`: "",
	} {
		commands, err := parse(shellparse.PowerShell, line+"; a $x")
		if err != nil {
			t.Fatal(err)
		}
		a := commands[len(commands)-1]
		x := a.Params[0]
		got := strings.TrimPrefix(a.Resolve(x.Values[0]).Text, "$x")
		if x.From != nil {
			got = "from " + x.From.Name()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestReplays(t *testing.T) {
	commands, err := parse(shellparse.PowerShell, `$x = a; $x[1..2]; b $x; $x > f; $x | c; pwsh -c '$x'`)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := describe(commands), `a [>captured]; b ?$x; c [<a]`; got != want {
		t.Errorf("commands: got %s, want %s", got, want)
	}
	if got, want := describe(commands[0].Replays), `a [[1..2]]; a [>c]`; got != want {
		t.Errorf("replays: got %s, want %s", got, want)
	}
}

func TestPowerShellLimits(t *testing.T) {
	for line, limit := range map[string]string{
		"a " + strings.Repeat("b", 128<<10):    "128 KiB",
		"a " + strings.Repeat("b,", 1e4) + "b": "10000 words",
		strings.Repeat("(", 1e5):               "200 levels",
	} {
		if _, err := parse(shellparse.PowerShell, line); !errors.Is(err, shellparse.ErrLimit) || !strings.Contains(err.Error(), limit) {
			t.Errorf("%.20s…: got %v, want the limit of %s", line, err, limit)
		}
	}
}

// TestMain lets this binary stand in for a program that PowerShell starts.
func TestMain(m *testing.M) {
	if os.Getenv("SHELLPARSE_PRINT_ARGS") == "" {
		os.Exit(m.Run())
	}
	var args [][]byte // As base64, they are safe from the console's encoding.
	for _, arg := range os.Args[1:] {
		args = append(args, []byte(arg))
	}
	if err := json.NewEncoder(os.Stdout).Encode(args); err != nil {
		os.Exit(1)
	}
}

// The words that we give a program, and those that Quote wrote, are those it really gets.
func TestArgsAgainstPowerShell(t *testing.T) {
	lines := []string{
		`a\b 'c d' "e""f" g'h i' 'j'k`, `a,b -c:d -e: f -g:h,i`, `-a.b --c=d,e --f="g h" -i'j k' -- -l`,
		`1.50 0x1F 1kb 007 '' 1..3`, `('a') @('b', 'c') –d`, "a`tb \"`$c\" @'\nd\n'@",
	}
	words := []string{"", "a", `src\a.cs:Repo.Save`, "app/[id]/a.ts", "$a", "it’s", "it's", "-a.b", "-a:b", "--a.b", "--", "1e3", "@a", "#", "a,b", "é"}
	marks := rapid.StringOfN(rapid.RuneFrom([]rune("a1 '\"‘“`$@#(){}|&;,.:-=\\/<>\n")), 1, 6, -1)
	for seed := range 200 {
		words = append(words, marks.Example(seed))
	}
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, shellparse.PowerShell.Quote(word))
	}
	lines = append(lines, strings.Join(quoted, " "))

	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var printed [][][]byte
	pwshtest.Run(t, "testdata/argv.ps1", map[string]any{"Program": self, "Lines": lines}, &printed)
	var want []string
	for i, line := range lines {
		commands, err := parse(shellparse.PowerShell, "a "+line)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, arg := range commands[0].Args[1:] {
			got = append(got, arg.Text)
		}
		want = nil
		for _, arg := range printed[i] {
			want = append(want, string(arg))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-PowerShell +ours):\n%s", line, diff)
		}
	}
	if diff := cmp.Diff(words, want); diff != "" {
		t.Errorf("quoted words (-meant +passed):\n%s", diff)
	}
}

func FuzzParsePowerShell(f *testing.F) {
	for _, tt := range powerShellLines {
		f.Add(tt.line)
	}
	f.Fuzz(func(t *testing.T, line string) { checkCommands(t, shellparse.PowerShell, line) })
}
