package tools_test

import (
	"testing"

	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

func TestMayEdit(t *testing.T) {
	for _, tt := range []struct {
		dialect shellparse.Dialect
		want    bool
		lines   []string
	}{
		{shellparse.Bash, false, []string{
			`cd db && rg -n Foo 2>/dev/null | sort -u | uniq -c | head; echo "--- $(pwd)" >&2; ls -la 2>&1`,
			`git -C db --no-pager log -3; git status --short; git diff; git grep Foo`,
			`sed -n '/^func New/,/^}/p' "$f"; sed -E -e 's/a\/w/b/g' -e 1,5d a.go`,
			`awk 'NR>=10 && NR<=20' a.go; awk -F '|' '{print $1}' a.go`,
			`find . -name '*.go' -print | xargs grep -il Foo | tee /dev/null; fd -e go`,
			`cat <<E >"/dev/null"` + "\nrm a\nE", `timeout 5 bash -c 'wc -l < a.go'; cymbal show Foo; x=1`,
		}},
		{shellparse.Bash, true, []string{
			`rg Foo; make`, `$tool`, `echo "$(rm a)"`, `bash -c "$x"`, `rg "Foo`, `git checkout main`, `git`, `git diff --output=a`,
			`echo > a.go`, `rg Foo 2>>log`, `> a.go`, `{ ls; } &> a`, `ls >& a`, `ls > "$f"`, `cat <> a`, `sh -c 'ls > a'`,
			`/usr/bin/time -o a ls`, `sed -ni 1p a`, `sed --in-place=.bak 1d a`, `sed -n '/x/w b' a`, `sed -n -e 1p -e 's/a/b/w c' a`,
			`sed "$script" a`, `awk '{print > "b"}' a`, `awk '{system("rm " $1)}' a`, `awk -i inplace 1 a`, `ls | tee a`,
			`ls | xargs tee`, `sort -uo a a`, `uniq a b`, `find . -delete`, `find . -exec rm {} +`, `fd -x rm`, `ls | xargs rm`,
			`rg --pre ./x Foo`, `cymbal hook install claude-code`,
		}},
		{shellparse.PowerShell, false, []string{
			`Set-Location src; gci -r *.cs 2>$null | ? { $_.Name.StartsWith('a') } | sls Foo | % { $_.Line.Trim() } | ft`,
			`$a = gc a.cs; $a[0..9]; gci | % FullName | Measure-Object; rg Foo > $null; if (Test-Path a) { git status }`,
		}},
		{shellparse.PowerShell, true, []string{
			`gc a | Set-Content b`, `'x' > a.cs`, `gc a 2> b`, `gc a | tee b`, `gci | % { Remove-Item $_ }`, `gci | % Delete`,
			`[IO.File]::WriteAllText('a', 'b')`, `gci | % { $_.Delete() }`, `$x = ./build.ps1`, `cmd /c "dir > a"`,
		}},
	} {
		for _, line := range tt.lines {
			if got := nudge.Analyze(nudge.Call{Line: line, Dialect: tt.dialect}, nudge.Call{Line: "ls"}).MayEdit; got != tt.want {
				t.Errorf("%s: got %t", line, got)
			}
		}
	}
}
