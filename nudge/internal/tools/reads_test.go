package tools_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/tools"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// visit returns a line's reads, each as its file and lines or as its obstacle, and its queries.
func visit(t *testing.T, dialect shellparse.Dialect, line string) (reads, queries string) {
	t.Helper()
	script, err := shellparse.Parser{Dialect: dialect}.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	visitor := tools.Visitor{
		Search:     func(tools.Search, tools.Obstacle) {},
		Query:      func(dir string, operands []string) { queries += fmt.Sprint(dir, operands) },
		StageBytes: new(int),
		Read: func(r tools.Read, obstacle tools.Obstacle) {
			text := fmt.Sprintf("%s %d-%d", r.Path, r.First, r.Last)
			switch {
			case obstacle != "":
				text = string(obstacle)
			case r.Tail > 0:
				text += fmt.Sprint(" last ", r.Tail)
			}
			all = append(all, text)
		},
	}
	if err := visitor.Visit(script); err != nil {
		t.Fatal(err)
	}
	return strings.Join(all, ", "), queries
}

func checkReads(t *testing.T, dialect shellparse.Dialect, tests [][2]string) {
	t.Helper()
	for _, tt := range tests {
		if got, _ := visit(t, dialect, tt[0]); got != tt[1] {
			t.Errorf("%s: got %q, want %q", tt[0], got, tt[1])
		}
	}
}

// The sizes of a call's reads are added up, so none may count lines that aren't printed.
func TestAmounts(t *testing.T) {
	checkReads(t, shellparse.Bash, [][2]string{
		{`cat a.go b.go | head -100`, `unreadable, unreadable`},
		{`cat a.go b.go | nl`, `a.go 0-0, b.go 0-0`},
		{`{ cat a.go; cat b.go; } | head -100`, `unreadable, unreadable`},
		{`(ls; cat a.go | nl) | cat | tail -100`, `unreadable`},
		{`{ cat a.go; head -5 b.go; } | cat -n`, `a.go 0-0, b.go 0-5`},
		{`cat a.go | { head -5; tail -5; }`, `unreadable`},
		{`ls | cat - a.go | head -100`, `unreadable`},
		{`cat a.go | head -100 -`, `a.go 0-100`},
		{`cd "$dir" && cat a.go`, `unreadable`},
		{`if cat a.go; then :; fi`, `consumed`},
		{`cat a.go || cat b.go`, `a.go 0-0, unreadable`},
		{`if x; then cat a.go; else cat b.go; fi`, `unreadable, unreadable`},
		{`for i in 1 2; do cat a.go; done`, `unreadable`},
		{`cat a.go | cut -c1-200 | tee f | head -9`, `a.go 0-9`},
		{`cat a.go | cut -c 1-20`, `unreadable`},
		{`cat a.go | cut -c 100-200`, `unreadable`},
		{`cat a.go | cut -d: -f1`, `unreadable`},
		{`cat a.go | tr -d a-z`, `unreadable`},
		{`sed -n '1,50p;101,110p' a.go | tail -40`, `unreadable`},
		{`sed -n '1,50p;101,150p' a.go | head -c 900`, `unreadable`},
		{`head -c 900 a.go | sed -n 200,300p`, `unreadable`},
		{`sed -n '1,50p;41,60p' a.go`, `a.go 1-50, a.go 41-60`},
		{`awk 'NR<=50 || NR==50' a.go`, `unreadable`},
		{`bat -r 10: -r 20:30 a.go`, `unreadable`},
		{`awk 'NR>=10 {print} NR>=20 {exit}' a.go`, `a.go 10-20`},
		{`awk '{print NR, length($0)}' a.go`, `unreadable`},
		{`rtk read a.go; rtk read -m 30 b.go; read c.go`, `a.go 0-0, b.go 0-30`},
		{`rtk read --level=aggressive a.go`, `unreadable`},
	})
	checkReads(t, shellparse.PowerShell, [][2]string{
		{`& { gc a.cs; gc b.cs } | select -First 100`, `unreadable, unreadable`},
		{`gc a.cs | % { Write-Output $_ } | select -First 100`, `a.cs 0-100`},
		{`$a = gc a.cs; if ($x) { $a[0..9] }; $a[20..29]`, `unreadable, a.cs 21-30`},
	})
}

func TestCymbal(t *testing.T) {
	checkReads(t, shellparse.Bash, [][2]string{
		{`cymbal show a.go db/b.go:10-400 c.go:L5-L9 d.go:7`, `a.go 0-0, db/b.go 10-400, c.go 5-9, d.go 7-7`},
		{`cymbal --json show -C 5 a.go:3-20 C:/b.go`, `a.go 1-25, C:/b.go 0-0`},
		{`cymbal show a.go:100-400 | head -50`, `a.go 100-149`},
		{`cymbal show Open a.go | head -50`, `unreadable`},
		{`cymbal show a.go | grep Open`, `consumed`},
		{`cymbal show "$dir/a.go"`, `unreadable`},
		{`cymbal show Open Store.Open a.go:Open db/a.go:Load a.go:9-1 --path a.go`, ``},
		{`cymbal outline a.go; cymbal show -h a.go`, ``},
	})
	for line, want := range map[string]string{
		`cd db; rtk cymbal refs -n 5 Open Close`: "db[Open Close]", `cymbal show a.go`: "[a.go]", `cymbal index .; cymbal`: "",
	} {
		if _, got := visit(t, shellparse.Bash, line); got != want {
			t.Errorf("%s: got the queries %q, want %q", line, got, want)
		}
	}
	if reads := nudge.Analyze(nudge.Call{Line: "cymbal show a.go"}).Reads; reads[0].Read.Tool != "cymbal" {
		t.Errorf("the tool is %q", reads[0].Read.Tool)
	}
}
