package powershell

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

var valid = []string{
	// words
	``, `# note`, `a b#c #d`, "a `\n b", "a `\r\n b", "a` b c`td", "a b`",
	`a 'b c' "d e" 'f''g' "h""i"`, `a ‘b’ “c” –d`, `a b'c d'"e"`, `a 'b'c "d"e`, `a "b\" c`, "a \"`\"`$`n\"",
	`a src\b.cs C:\x ..\y .\z ~\w \\host\share`, `a *.go [ab] ? % = ! + / 1 1.50 0x1F 1kb -1 7z 1..3`,
	`a b>c`, `a . .. .$b`, `a $ b$ "$"`,
	"a @'\nb $c\n'@ d", "a @\"\r\nb $(c) `t\r\n\"@", "a @'\n'@", "a @'\n\n '@\n\n'@",

	// parameters and lists
	`a -b -c:d -e: f -g:$false -h:'i j' -k:l,m`, `a -A5 -g*.go -b=c -d'e f' --g=h --i="j k" -`, `a -- -b -- c`,
	`a b,c d, e ,f`, "a b,\nc", `a -b.c`, `a b,-c`,

	// variables and values
	`a $b $env:c ${d e} $f/g $h.i $j[0] "$k.l" $m=n $?`, `a $(b c) (d) @(e; f) { g } @{ h = i; 'j' = 1 }`,
	`a (b).c (d)[1..2] 'e'.f() x$(g)y`, `a "b $(c "d") $(e 'f')"`,

	// statements
	`a; b;; c`, "a\nb\r\nc", `a | b | c`, "a |\n b", `a && b || c`, `& 'a b' c`, `&a`, `. .\a.ps1 b`, `& { a } b`,
	`a | foreach { b } | % c | ? { d }`, `a > b`, `a >> b 2>&1`, `a 2>$null b`, `a *> b`, `a *>&1`, `a > (b)`, `$a > b`,
	`$a = b c`, `$a += 1`, `$a, $b = c`, `[int]$a = 1`, `$a.b[0] = c`, `$a = $b = c`, `$a = if (b) { c }`, `$a ??= b`,
	`if (a) { b } elseif (c) { d } else { e } f`, "if (a)\n{ b }\nelse\n{ c }", `IF(a){b}`, `iffy a`, `if.exe a`,
	`while (a) { break; continue }`, `for ($i = 0; $i -lt 9; $i++) { a }`,
	`foreach ($a in b c) { d }`, `return a b`, `exit 1`, `throw 'a'`,
	`try { a } catch { c } finally { d }`, `function A-B([int]$c, $d) { f }`,

	// expressions
	`1..3 | a`, `(a) -join ','`, `-not (a)`, `!$a -and $b -ceq 1`, `'{0}' -f $a, (b)`, `++$a; $b--`,
	`[IO.File]::ReadAllText((a))`, `[List[string]]::new()`, `[string[]](a)`, `$a -is [int]`, `[void](a)`, `$a.'b c'.$d`,
	`$a.Where({ b })`, `[math]::Round($a / 1MB, 1)`, `$a[-3..-1]`, `[pscustomobject]@{ a = 1 }`,
}

var invalid = []string{
	`a 'b`, `a "b`, `a (b`, `a b)`, `a {`, `a }`, `a |`, `| a`, `a &&`, `a | 'b'`, `a ,b`, `a b,`, `a -b:`, `a >`, `a > b > c`,
	`a < b`, "a <<E\nb\nE", `a 1>&2`, `a ()`, `a @`, `a "$b: c"`, `a "$(b"`, `a @'b'@`, "a @'\nb", `<# a`, "a \"`u\"",
	`'a' b`, `"a.exe" -b`, `1 = 2`, `$a =`, `$a +`, `$a.`, `$a[]`, `if a { b }`, `if (a) b`, `if [ -f a ]; then b; fi`,
	`for a in b; do c; done`, `foreach ($a) { b }`, `try { a }`, `do { a }`, `@{ a }`, `@{ ; a = 1 }`, `[a`, `a "\"(b\""(`,
}

// unread is PowerShell that this parser refuses on purpose.
var unread = []string{
	`class A {}`, `using namespace A`, `param($a) b`, `{ process { a } }`, `:a while (b) { break a }`, `a --% b`,
	`function a([Parameter()]$b) {}`, `switch (a) { b { c } }`, `{ param($a) b }`, `$a ? 1 : 2`, "a `u{e9}",
	`<# a #> b`, "a\n | b", `a & b`, `for (;;) { a }`, `$a.Where{ b }`,
	`do { a } until (b)`, `try { a } catch [B] { c }`, `function a($b = 1) {}`, `a @b`, `,$a`, "$a.\n b()", "a \"$(b `\"c`\")\"",
}

func TestAcceptsAndRefuses(t *testing.T) {
	for _, line := range valid {
		if _, err := Parse(line); err != nil {
			t.Errorf("%q: %v", line, err)
		}
	}
	for _, line := range slices.Concat(invalid, unread) {
		if _, err := Parse(line); err == nil || errors.Is(err, ErrLimit) {
			t.Errorf("%q: got %v, want a syntax error", line, err)
		}
	}
}

func TestDepth(t *testing.T) {
	for _, tt := range []struct{ start, level string }{
		{"", "("}, {"", "{"}, {"", "@("}, {"", "@{a="}, {"", "a ("}, {"", "$a="}, {"", "!"}, {"", "[a]"},
		{"", "if(1){"}, {"", "$a["}, {"", "$a.b("}, {"$a", ".b"},
	} {
		if _, err := Parse(tt.start + strings.Repeat(tt.level, 300)); !errors.Is(err, ErrLimit) {
			t.Errorf("300 times %s: got %v, want ErrLimit", tt.level, err)
		}
	}
}
