package nudge_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// A disk has repositories at these roots, the innermost first. Its files have 1,000 lines
// of 40 bytes, but for those named short and missing.
type disk []string

func (d disk) Repository(name string) string {
	for _, root := range d {
		if strings.HasPrefix(name+"/", root+"/") {
			return root
		}
	}
	return ""
}

func (disk) List(string) []string { return []string{"EVIL stop.py", "README.md", "a.go", "short.go"} }

func (disk) Text(name string) []byte {
	lines, ok := map[string]int{"short.go": 199, "missing.go": 0}[path.Base(name)]
	if !ok {
		lines = 1000
	}
	return bytes.Repeat([]byte(strings.Repeat("x", 39)+"\n"), lines)
}

func describeReads(report nudge.Report) string {
	var all []string
	for _, f := range report.Reads {
		text := fmt.Sprintf("%s %d-%d", f.Read.Path, f.Read.First, f.Read.Last)
		switch {
		case f.Reason != nudge.UnknownLength:
			text = string(f.Reason)
		case f.Read.Tail > 0:
			text += fmt.Sprint(" last ", f.Read.Tail)
		case f.Read.Bytes > 0:
			text += fmt.Sprint(" bytes ", f.Read.Bytes)
		}
		all = append(all, text)
	}
	return strings.Join(all, ", ")
}

func TestRangesOfReads(t *testing.T) {
	for _, tt := range [][2]string{
		{`cat a.go`, `a.go 0-0`},
		{`cat -n a.go b.py README.md`, `a.go 0-0, b.py 0-0, not-source`},
		{`nl -ba a.go | sed -n '120,260p'`, `a.go 120-260`},
		{`sed -n 10,20p a.go`, `a.go 10-20`},
		{`sed -ne '10,$p' a.go`, `a.go 10-0`},
		{`sed -n -e 5p -e '10,+20 p' a.go`, `a.go 5-5, a.go 10-30`},
		{`sed -n '1,300p;400,500p;250q' a.go`, `a.go 1-250`},
		{`sed 300q a.go`, `a.go 0-300`},
		{`sed '10,20!d' a.go`, `a.go 10-20`},
		{`head a.go`, `a.go 0-10`},
		{`head -300 a.go b.go`, `a.go 0-300, b.go 0-300`},
		{`head -n 300 a.go | tail -n 50`, `a.go 0-300 last 50`},
		{`head -c 4000 a.go`, `a.go 0-0 bytes 4000`},
		{`tail -n +100 a.go | head -50`, `a.go 100-149`},
		{`tail -300 a.go | sed -n 11,60p`, `a.go 0-0 last 50`},
		{`sed -n '1,50p;101,150p' a.go | head -60`, `a.go 1-50, a.go 101-110`},
		{`cat a.go | cut -c1-120 | tee copy | head -n300`, `a.go 0-300`},
		{`awk 'NR>=10 && NR<=20' a.go`, `a.go 10-20`},
		{`awk 'NR==10,NR==20 {print NR": "$0}' a.go`, `a.go 10-20`},
		{`awk '(NR>9&&NR<21) || FNR==40 {printf "%d %s\n", NR, $0}' a.go`, `a.go 10-20, a.go 40-40`},
		{`awk 'NR<=300 {print} NR>300 {exit}' a.go`, `a.go 0-300`},
		{`bat -p -r 10:20 --line-range=:5 a.go`, `a.go 10-20, a.go 1-5`},
		{`cd db && timeout 5 batcat --paging=never 'app/[id]/a.ts'`, `app/[id]/a.ts 0-0`},

		{`cat a.go | grep Foo`, `consumed`},
		{`cat a.go | wc -l`, `consumed`},
		{`cat a.go > b.go`, `consumed`},
		{`x=$(cat a.go)`, `consumed`},
		{`head -5 a.go | tail -n +9`, `consumed`},
		{`cat a.go | sed -n '/func/p'`, `consumed`},
		{`sed -n '/^func Open/,/^}/p' a.go`, `unreadable`},
		{`sed -n "$from,${to}p" a.go`, `unreadable`},
		{`sed 10,20p a.go`, `unreadable`},
		{`awk 'NR>=10 {print $1}' a.go`, `unreadable`},
		{`awk 'END {print NR}' a.go`, `unreadable`},
		{`awk 'NR<300 {print $0 > "b.go"}' a.go`, `unreadable`},
		{`cat a.go b.go | head -300`, `unreadable, unreadable`},
		{`cat *.go`, `unreadable`},
		{`cat "$file"`, `unreadable`},
		{`cat /usr/include/stdio.h`, `outside`},
		{`cat node_modules/x/index.js`, `unindexed`},
		{`cat api.pb.go`, `generated`},
		{`sed -i 1,300d a.go`, ``},
		{`tail -f a.go`, ``},
		{"cat > a.go <<E\npackage a\nE", ``},
		{`git log | head -300`, ``},
	} {
		report := nudge.Analyze(nudge.Call{Dir: project, Line: tt[0]})
		if diff := cmp.Diff(tt[1], describeReads(report)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt[0], diff)
		}
		if s, ok := report.Suggestion(); ok {
			t.Errorf("%s: got %s without a disk", tt[0], s)
		}
	}
}

func answerOn(d disk, call nudge.Call) string {
	report := nudge.AnalyzeOn(d, call)
	if s, ok := report.Suggestion(); ok {
		return s.String()
	}
	return string(report.Reason())
}

func TestLongReads(t *testing.T) {
	for line, want := range map[string]string{
		`cat a.go`:                      "cymbal outline a.go",
		`cat README.md /p/db/a.go`:      "cymbal outline db/a.go",
		`cat short.go`:                  "short",
		`cat short.go; head -2 b.go`:    "cymbal outline short.go",
		`cat db/*.go`:                   "cymbal outline db/a.go",
		`cat db/[!s]*.go`:               "cymbal outline db/a.go",
		`head -99 db/*.go`:              "short",
		`head -101 {db,web}/s*`:         "cymbal outline db/short.go",
		`cat db/*.go | head -300`:       "unreadable",
		`cat */*.go`:                    "unreadable",
		`cat *.py`:                      "unsafe-path",
		`cat missing.go`:                "no-outline",
		`cat Main.hs`:                   "no-outline",
		`sed -n 1,201p a.go`:            "cymbal outline a.go",
		`sed -n 2,201p a.go`:            "short",
		`sed -n 900,1500p a.go`:         "short",
		`tail -201 a.go`:                "cymbal outline a.go",
		`tail -200 a.go`:                "short",
		`head -c 7000 a.go`:             "short",
		`head -c 9000 a.go`:             "cymbal outline a.go",
		`head -99 a.go; tail -150 b.go`: "cymbal outline a.go",
		`head -99 a.go; cat /usr/b.go`:  "short",
		`cymbal show a.go:1-400`:        "cymbal outline a.go",
		`cd db; cat a.go`:               "cymbal outline /p/db/a.go",
		"cat 'a`x`.go'":                 "unsafe-path",
	} {
		if got := answerOn(disk{"/p"}, nudge.Call{Dir: "/p", Line: line}); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	read := nudge.Call{Dir: "/p", Read: &nudge.Read{Tool: "Read", Path: "/p/db/a.go", Last: 2000}}
	if got := answerOn(disk{"/p"}, read); got != "cymbal outline db/a.go" {
		t.Errorf("a host's tool: got %q", got)
	}
}

func TestScopeIsTheRepositorys(t *testing.T) {
	d := disk{"/w/a/vendor/x", "/w/a/.worktrees/y", "/w/a", "/w/b", "/w/.cargo/c", "c:/w/a"}
	for _, tt := range []struct{ dir, line, want string }{
		{"/w/a/web", "cd /w/a && rg FindUser", "cymbal search FindUser"},
		{"/w/a/web", "rg FindUser ../store", "cymbal search FindUser"},
		{"/w/a/web", "cat ../store/a.go", "cymbal outline /w/a/store/a.go"},
		{"/w/a/web", "cat a.go", "cymbal outline a.go"},
		{"/w/a/web", "rg -A9 'func Open' a.go", "cymbal show web/a.go:Open"},
		{"/w", "cd a && rg FindUser", "cd /w/a && cymbal search FindUser"},
		{"/w/a", "cat /w/b/db/a.go", "cd /w/b && cymbal outline db/a.go"},
		{"/w/a", "cd /w/b; rg FindUser /w/a", "cd /w/a && cymbal search FindUser"},
		{"/w/a", "rg FindUser .worktrees/y", "cd /w/a/.worktrees/y && cymbal search FindUser"},
		{"/w/a/node_modules/x", "rg FindUser", "unindexed"},
		{"/w/a/node_modules/x", "rg FindUser /w/a/src", "cymbal search FindUser"},
		{"/w/a", "rg FindUser vendor/x", "outside"},
		{"/w/a", "rg FindUser ../.cargo/c", "outside"},
		{"/w/a", "rg FindUser . /w/b", "outside"},
		{"/w/a", "rg FindUser /usr", "outside"},
		{"/w/a", "grep ^func missing.go", "no-outline"},
		{"/w/a", "rg FindUser -g '/store/**'", "cymbal search FindUser"},
		{"/w/a", "rg FindUser -g '/vendor/**'", "unindexed"},
		{"w/a", "rg FindUser", "relative-dir"},
		{"w/a", "cat a.go", "relative-dir"},
		{"", "cat a.go", "relative-dir"},
		{`C:\w`, `cat 'a\db\a.go'`, "cd c:/w/a && cymbal outline db/a.go"},
	} {
		if got := answerOn(d, nudge.Call{Dir: tt.dir, Line: tt.line}); got != tt.want {
			t.Errorf("%s in %s: got %q, want %q", tt.line, tt.dir, got, tt.want)
		}
	}
	read := nudge.Call{Dir: "/w", Read: &nudge.Read{Path: "a/it is.go"}, Dialect: shellparse.PowerShell}
	if got := answerOn(d, read); got != "cd /w/a; cymbal outline 'it is.go'" {
		t.Errorf("for PowerShell: got %q", got)
	}
}

func TestReportAsJSON(t *testing.T) {
	report := nudge.AnalyzeOn(disk{"/p"}, nudge.Call{Dir: "/p", Line: "rg FindUser; head a.go"}, nudge.Call{Line: "rg '"})
	got, err := json.Marshal(report)
	want := `{"searches":[{"search":{"tool":"rg","patterns":["FindUser"]},` +
		`"suggestion":{"command":"cymbal search FindUser","verb":"search","names":["FindUser"],"tool":"rg"},"in_source":true,"repository":"/p"}],` +
		`"reads":[{"read":{"tool":"head","path":"a.go","last":10},"file":"/p/a.go","bytes":400,"reason":"short","in_source":true,"repository":"/p"}],`
	if err != nil || !strings.HasPrefix(string(got), want) || !strings.Contains(string(got), `"error":"1:4: `) {
		t.Errorf("got %s, %v", got, err)
	}
}

func ExampleRead() {
	report := nudge.Analyze(nudge.Call{Dir: "/src/shop", Line: "nl -ba db/user.go | sed -n 120,480p"})
	f := report.Reads[0]
	fmt.Println(f.File, f.Read.First, f.Read.Last)
	// Output: /src/shop/db/user.go 120 480
}
