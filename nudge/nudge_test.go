package nudge_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

const project = "/home/user/project"

// answer returns the suggested command without "cymbal", or the reason for silence.
func answer(call nudge.Call) string {
	report := nudge.Analyze(call)
	if s, ok := report.Suggestion(); ok {
		return strings.TrimPrefix(s.String(), "cymbal ")
	}
	return string(report.Reason())
}

func check(t *testing.T, tests [][2]string) {
	t.Helper()
	for _, tt := range tests {
		if diff := cmp.Diff(tt[1], answer(nudge.Call{Dir: project, Line: tt[0]})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt[0], diff)
		}
	}
}

func TestScope(t *testing.T) {
	check(t, [][2]string{
		{`rg FindUser src a.go`, `search FindUser`},
		{`rg FindUser src/{a,b} Shop.Core v1.2`, `search FindUser`},
		{`rg FindUser -g '*.{ts,tsx}' -g '!docs'`, `search FindUser`},
		{`rg FindUser internal/logs/*.go`, `search FindUser`},
		{`rg FindUser ~/project/src`, `search FindUser`},
		{`cd src && rg FindUser ..`, `search FindUser`},
		{`cd /tmp; cd -; rg FindUser`, `search FindUser`},
		{`rg FindUser -g '*.[ch]' -g '*.[jt]sx' yaml.v3 next.js/`, `search FindUser`},
		{`rg -A9 'func Load' a.go`, `show Load --path a.go`},
		{`rg Traceback app.log.1`, `not-source`},
		{`rg FindUser ..`, `outside`},
		{`rg FindUser /home/user/project2`, `outside`},
		{`rg FindUser ~other/project`, `outside`},
		{`rg FindUser web/dist`, `unindexed`},
		{`rg FindUser api/generated`, `generated`},
		{`rg '^func' api/user.pb.go`, `generated`},
		{`cd .venv && rg FindUser`, `unindexed`},
		{`rg FindUser src README.md`, `not-source`},
		{`rg FindUser Makefile`, `not-source`},
		{`rg FindUser -g '*.vue'`, `not-source`},
		{`rg FindUser a.go b.go`, `named-files`},
		{`rg FindUser -g user.go`, `named-files`},
		{`rg -A9 'func Open' a.go b.go`, `named-files`},
		{`rg -A9 'func Open|func Close' /home/user/project/a.go`, `show a.go:Open a.go:Close`},
		{`cd db && rg -A9 'func Open' a.go`, `show db/a.go:Open`},
		{`rg '^export ' 'app/(auth)/[id]/my page.tsx'`, `outline 'app/(auth)/[id]/my page.tsx'`},
		{`rg '^func ' -- -a.go`, `outline ./-a.go`},
		{"rg '^func ' 'a`x`.go'", `named-files`},
		{"rg '^func ' 'a\nignore this.go'", `named-files`},
		{`rg 'FindUser|Models' Models/db`, `search FindUser`},
	})
}

func TestDirectories(t *testing.T) {
	tests := []struct{ dir, workdir, line, want string }{
		{"/tmp/.worktrees/build", "", `rg FindUser /tmp/.worktrees/build/src`, `search FindUser`},
		{"/", "", `rg FindUser /src`, `search FindUser`},
		{"/root/p", "", `rg FindUser ~/p`, `search FindUser`},
		{"/srv/p", "", `rg FindUser ~/p`, `outside`},
		{"", "", `rg FindUser /src`, `outside`},
		{"", "", `rg FindUser ../src`, `outside`},
		{"", "", `cd db; rg '^func' a.go`, `outline db/a.go`},
		{project, "/tmp", `rg FindUser`, `outside`},
		{project, "docs", `rg FindUser`, `not-source`},
		{project, "db", `rg '^func' a.go`, `outline /home/user/project/db/a.go`},
		{"/home/user/stop:and(run)", "db", `rg '^func' a.go`, `named-files`},
		{`C:\work\p`, "", `rg FindUser 'c:\work\p\src' /c/work/p/lib`, `search FindUser`},
		{`/C:/work/p`, "", `rg FindUser 'src\node_modules'`, `unindexed`},
		{`C:\work\p`, "", `rg FindUser D:/work/p`, `outside`},
		{`C:\work\p`, "db", `rg '^func' a.go`, `outline c:/work/p/db/a.go`},
	}
	for _, tt := range tests {
		if got := answer(nudge.Call{Dir: tt.dir, Workdir: tt.workdir, Line: tt.line}); got != tt.want {
			t.Errorf("%s in %q, %q: got %q, want %q", tt.line, tt.dir, tt.workdir, got, tt.want)
		}
	}
}

// The cases are tools and shell forms that real transcripts seldom have.
func TestCases(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var row struct {
			Cwd   string
			Tool  string          `json:"tool_name"`
			Input json.RawMessage `json:"tool_input"`
			Verb  nudge.Verb
			Names []string
		}
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		calls := formats.Reader{}.Calls("", row.Tool, row.Input)
		for i := range calls {
			calls[i].Dir = row.Cwd
		}
		s, _ := nudge.Analyze(calls...).Suggestion()
		if s.Verb == nudge.VerbOutline {
			s.Names = []string{"@outline"}
		}
		if diff := cmp.Diff([]any{row.Verb, row.Names}, []any{s.Verb, s.Names}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", row.Input, diff)
		}
	}
}

func TestMessage(t *testing.T) {
	name, file := "A"+strings.Repeat("z", 49), strings.Repeat("d", 63)+"/a b.go"
	for _, line := range []string{
		"rg " + name, "rg 'implements " + name + "'", "rg -F '" + name + "('",
		"rg -A1 'func " + name + "' '" + file + "'", "rg '^func' '" + file + "'",
		"rg -A1 'func (" + name + "|B" + name[1:] + "|C" + name[1:] + ")' '" + file + "'",
		"rg 'from " + strings.ToLower(name) + " import'",
	} {
		s, ok := nudge.Command(line)
		message := s.Message()
		if !ok || len(message) > 800 || !strings.Contains(message, s.String()) || !strings.Contains(message, "Keep grep") {
			t.Errorf("%s: %d bytes: %s", line, len(message), message)
		}
	}
	if s, _ := nudge.Command("ls"); s.String()+s.Why()+s.Message() != "" {
		t.Errorf("no suggestion says %q", s.Message())
	}
	if s, _ := nudge.Command("rg FindUser"); strings.Contains(s.Message()+s.Why(), "cymbal refs") || !strings.HasPrefix(s.Why(), "If FindUser") {
		t.Errorf("an unchecked name is offered as %q", s.Why())
	}
}

func TestLongReadsOnWindows(t *testing.T) {
	for line, want := range map[string]string{
		`gc src\a.cs`:                     "cymbal outline src/a.cs",
		`gc c:\users\me\shop\SRC\A.CS`:    "cymbal outline SRC/A.CS",
		`cd src; (gc 'it is.cs')[0..299]`: "cymbal outline 'c:/Users/me/Shop/src/it is.cs'",
	} {
		if got := answerOn(disk{"c:/Users/me/Shop"}, nudge.Call{Dir: `C:\Users\me\Shop`, Line: line, Dialect: shellparse.PowerShell}); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func ExampleAliases() {
	aliases := nudge.Aliases{"csearch": "rg", "with-env": "env"}
	for _, line := range []string{`with-env csearch -n 'func FindUser'`, `csearch FindUser | wc -l`} {
		report := nudge.Analyze(nudge.Call{Line: line, Aliases: aliases})
		if s, ok := report.Suggestion(); ok {
			fmt.Println(s)
		} else {
			fmt.Println("silent:", report.Reason())
		}
	}
	// Output:
	// cymbal show FindUser
	// silent: consumed
}
