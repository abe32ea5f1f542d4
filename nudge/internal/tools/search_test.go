package tools_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/nudge/internal/tools"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

// Most tables here give a line with the answer that package nudge makes of it.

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
			t.Errorf("%.200s (-want +got):\n%s", tt[0], diff)
		}
	}
}

var toolLines = [][2]string{
	{`rg -t python FindUser`, `search FindUser`},
	{`rg --sort path --no-heading -m1 FindUser`, `search FindUser`},
	{`rg --newer-flag=x FindUser`, `search FindUser`},
	{`rg --newer-flag FindUser src`, `unreadable`},
	{`rg -rn FindUser`, `unanswerable`},
	{`rg -L FindUser`, `search FindUser`},
	{`rg --files -g '*Handler*'`, `no-search`},
	{`grep -rL FindUser .`, `unanswerable`},
	{`grep -r --color FindUser .`, `search FindUser`},
	{`grep -nA3 -e 'def save' a.py`, `show a.py:save`},
	{`grep -5 'def save' a.py`, `show a.py:save`},
	{`grep -A0 'def save' a.py`, `named-files`},
	{`grep -r FindUser`, `search FindUser`},
	{`grep FindUser src/*.go`, `search FindUser`},
	{`grep FindUser bin/deploy`, `named-files`},
	{`grep -rc FindUser .`, `unanswerable`},
	{`git -C src grep -W 'func Open' -- db.go`, `show src/db.go:Open`},
	{`git -C "$dir" grep FindUser`, `unreadable`},
	{`find . -name "$name" -exec grep FindUser {} +`, `unreadable`},
	{`find . -name '*.go' -exec grep "$name" {} +`, `unreadable`},
	{`git -C /tmp grep FindUser`, `outside`},
	{`git grep FindUser src ':!*.md'`, `search FindUser`},
	{`git grep --cached -p -n -F 'FindUser('`, `refs FindUser`},
	{`git grep -e FindUser --and -e Open`, `unanswerable`},
	{`git grep FindUser origin/main`, `history`},
	{`git grep FindUser main -- src`, `history`},
	{`git grep FindUser -- store`, `search FindUser`},
	{`git grep -e FindUser --and -e SaveUser`, `unanswerable`},
	{`git`, `no-search`},
	{`ack -C 3 --python FindUser`, `search FindUser`},
	{`ack --nojs -A FindUser`, `search FindUser`},
	{`ack --json FindUser`, `not-source`},
	{`ag -G '\.md$' FindUser`, `not-source`},
	{`ag -Q 'FindUser('`, `refs FindUser`},
	{`fd 'UserRepo\.go$' src`, `search UserRepo`},
	{`fd -g '*Handler*.ts'`, `search Handler`},
	{`fd -tf session`, `search session`},
	{`fd -e md Server`, `not-source`},
	{`fd Server -x rm`, `consumed`},
	{`fd -e go -X grep -n FindUser`, `search FindUser`},
	{`fd -e go | xargs rg FindUser`, `search FindUser`},
	{`find -L . -maxdepth 3 \( -name 'UserRepo.*' -o -name 'AuthStore*' \)`, `search UserRepo AuthStore`},
	{`find . -name '*.go' -name '*Handler*' ! -name '*_test.go'`, `search Handler`},
	{`find . \( -name vendor -o -name Pods \) -prune -o -name UserRepo.go -print`, `search UserRepo`},
	{`find . -not \( -name Foo.go -o -type d \)`, `not-symbol`},
	{`find . -path '*/node_modules/*' -name UserRepo.ts`, `unindexed`},
	{`find . -name UserRepo.go -exec cat {} \;`, `consumed`},
	{`find . -name '*.md' -exec grep FindUser {} +`, `not-source`},
	{`find . -name '*.go' -print0 | grep -zv _test | xargs -0 -I{} grep FindUser {}`, `search FindUser`},
	{`find /usr -name '*.h' | xargs grep FindUser`, `consumed`},
	{`find . -name user.go | xargs grep FindUser`, `consumed`},
	{`cat list | xargs grep FindUser`, `unreadable`},
	{`grep -d recurse FindUser .`, `search FindUser`},
	{`grep -d skip FindUser .`, `named-files`},

	{`rg -G '*.md' --glob-not docs --max-bytes 1M FindUser`, `search FindUser`},
	{`rg --in list FindUser`, `unreadable`},
	{`rg --in0=list FindUser`, `unreadable`},
	{`fd -e go | rg --in0=list FindUser`, `consumed`},
	{`fd -e go | rg --in - FindUser`, `search FindUser`},
	{`find . -name '*.md' | ack -x FindUser`, `consumed`},
	{`ls | ugrep --from=- FindUser`, `unreadable`},
	{`ugrep -rn 'FindUser|SaveUser' .`, `search FindUser SaveUser`},
	{`ug -3 -A5 -t go,py -g '*.go,^*.md' -O 'go,^md' FindUser`, `search FindUser`},
	{`ugrep -O go,md FindUser`, `not-source`},
	{`ugrep -G 'Foo\|Bar' src`, `search Foo Bar`},
	{`ugrep -3 'def save' a.py`, `named-files`},
	{`ugrep -Z FindUser`, `unanswerable`},
	{`ugrep -% 'FindUser SaveUser'`, `unanswerable`},
	{`go test | ugrep FindUser`, `filter`},
	{`find . -name '*.go' -exec env LC_ALL=C grep FindUser {} +`, `search FindUser`},
	{`find . -name '*.go' -exec sh -c 'grep FindUser "$1" > hits' _ {} \;`, `consumed`},
	{`find . -name '*.go' -exec env -C /tmp grep FindUser {} +`, `consumed`},
	{`mise exec -- rg FindUser`, `search FindUser`},
	{`uv run --directory /tmp rg FindUser`, `outside`},
	{`direnv exec /tmp rg FindUser | head`, `search FindUser`},
}

func TestTools(t *testing.T) { check(t, toolLines) }

var shellLines = [][2]string{
	{`rg FindUser | sort | uniq | sed -n 1,80p | grep -v _test | tail`, `search FindUser`},
	{`rg FindUser 2>&1 | tee hits || echo none`, `search FindUser`},
	{`ls | while read d; do rg FindUser src; done`, `search FindUser`},
	{`sudo -u me zsh -lc "cd src; rg FindUser"`, `search FindUser`},
	{`rg TODO; rg FindUser; rg SaveUser`, `search FindUser`},
	{`rg FindUser | grep -c x`, `consumed`},
	{`rg FindUser | head > f`, `consumed`},
	{`{ rg FindUser; } &>/dev/null`, `consumed`},
	{`rg FindUser | while read x; do :; done`, `consumed`},
	{`while rg FindUser | head; do :; done`, `consumed`},
	{`diff <(rg FindUser) f`, `consumed`},
	{`cat a.go | rg FindUser -`, `filter`},
	{`rg FindUser "$dir"`, `unreadable`},
	{`cd "$dir" && rg FindUser`, `unreadable`},
	{`rg "Find$x"`, `unreadable`},
	{`rg 'FindUser`, `bad-syntax`},
	{`rg ` + strings.Repeat("a", 1025), `too-large`},
	{"cd " + strings.Repeat("a/", 600) + "; rg FindUser", `too-large`},
	{"git " + strings.Repeat("-C a ", 600) + "grep FindUser", `too-large`},
	{strings.Repeat("cd abcdefg; ", 600) + "rg FindUser", `unreadable`},
	{strings.Repeat("rg FindUser;", 5001), `too-large`},
	{"rg FindUser" + strings.Repeat(" a", 1100), `too-large`},
	{"rg FindUser " + strings.Repeat("a/", 600), `too-large`},
	{"rg FindUser" + strings.Repeat(" -g '*.go'", 1100), `too-large`},
	{strings.Repeat("rg TODO;", 64) + "rg FindUser", `not-symbol`},
}

func TestShell(t *testing.T) { check(t, shellLines) }

func TestLinesInsideAShell(t *testing.T) {
	for _, tt := range slices.Concat(toolLines, shellLines) {
		if tt[1] != "bad-syntax" {
			check(t, [][2]string{{"bash -c " + shellparse.Bash.Quote(tt[0]), tt[1]}})
		}
	}
}

func TestRTK(t *testing.T) {
	check(t, [][2]string{
		{`rtk rg -n FindUser`, `search FindUser`},
		{`rtk -v git grep FindUser`, `search FindUser`},
		{`rtk grep FindUser src --max 20`, `search FindUser`},
		{`rtk grep 'FindUser\|SaveUser'`, `search FindUser SaveUser`},
		{`rtk grep -rn 'FindUser(' .`, `refs FindUser`},
		{`rtk grep -l 120 FindUser src`, `search FindUser`},
		{`rtk grep -l FindUser src`, `search FindUser`},
		{`rtk grep FindUser -t md`, `not-source`},
		{`go test | rtk grep FindUser`, `filter`},
		{`rtk proxy grep FindUser src`, `named-files`},
		{`rtk find '*UserRepo*' src`, `search UserRepo`},
		{`rtk find . -name UserRepo.go`, `search UserRepo`},
		{`rtk find Server`, `not-symbol`},
	})
}

func TestEachObstacleIsAReason(t *testing.T) {
	for obstacle, want := range map[tools.Obstacle]nudge.Reason{
		tools.NoSearch: nudge.NoSearch, tools.TooLarge: nudge.TooLarge, tools.Unreadable: nudge.Unreadable,
		tools.Filter: nudge.Filter, tools.History: nudge.History, tools.Consumed: nudge.Consumed,
		tools.Unanswerable: nudge.Unanswerable, tools.OtherDrive: nudge.Outside, tools.Folders: nudge.NotSource,
		tools.NamedFiles: nudge.NamedFiles,
	} {
		if nudge.Reason(obstacle) != want {
			t.Errorf("the obstacle %q is not the reason %q", obstacle, want)
		}
	}
}
