package tools_test

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/internal/pwshtest"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

const windowsProject = `C:\Users\me\Shop`

func inPowerShell(line string) nudge.Call {
	return nudge.Call{Dir: windowsProject, Line: line, Dialect: shellparse.PowerShell}
}

var powerShellLines = [][2]string{
	// Select-String
	{`Select-String -Path src\*.cs -Pattern FindUser`, `search FindUser`},
	{`sls 'class Repo' src\*.cs, lib\**\*.cs`, `show Repo`},
	{`SELECT-STRING -patt:FindUser,SaveUser -lit:src\*.cs -ea 0`, `search FindUser SaveUser`},
	{`sls -Pattern @('FindUser', 'SaveUser') src\*`, `search FindUser SaveUser`},
	{`sls 'FindUser(' *.cs -SimpleMatch`, `refs FindUser`},
	{`sls 'FindUser|SaveUser' *.cs -SimpleMatch`, `not-symbol`},
	{`sls 'FindUser|SaveUser' *.cs -SimpleMatch:$false`, `search FindUser SaveUser`},
	{`sls 'class Repo' src\repo.cs -Context 0,30`, `show src/repo.cs:Repo`},
	{`sls 'class Repo' src\repo.cs -Context 5,0`, `named-files`},
	{`sls '^func ' db\user.go`, `outline db/user.go`},
	{`sls FindUser a.cs, b.cs`, `named-files`},
	{`sls FindUser * -Include *.md`, `not-source`},
	{`sls FindUser *.cs -Quiet`, `unanswerable`},
	{`sls FindUser *.cs -NotMatch`, `unanswerable`},
	{`sls FindUser *.cs -Recurse`, `unreadable`},
	{`sls -P FindUser *.cs`, `unreadable`},
	{`sls $name *.cs`, `unreadable`},
	{`sls FindUser $files`, `unreadable`},
	{`sls FindUser *.cs -Quiet:$x`, `unreadable`},
	{`sls FindUser -InputObject 'a'`, `filter`},
	{`dotnet test | sls FindUser`, `filter`},
	{`Get-Content a.cs | sls FindUser`, `filter`},
	{`$text | sls FindUser`, `filter`},

	// Get-ChildItem as a find
	{`Get-ChildItem -Recurse -Filter UserRepo.cs`, `search UserRepo`},
	{`gci src *Handler* -r -File | select FullName`, `search Handler`},
	{`dir -Recurse -Include *UserRepo*.cs, *OrderRepo*.cs -Name`, `search UserRepo OrderRepo`},
	{`ls -r UserRepo.cs`, `search UserRepo`},
	{`gci src\*Handler*`, `search Handler`},
	{`gci -r | ? { $_.Name -like '*UserRepo*' -and $_.FullName -notmatch '\\obj\\' }`, `search UserRepo`},
	{`gci -r | where Name -match UserRepo`, `search UserRepo`},
	{`gci src | where Name -match UserRepo`, `no-search`},
	{`gci -r | ? { $_.PSIsContainer -and $_.Name -like '*Handler*' }`, `not-symbol`},
	{`gci -r -Filter *.cs`, `not-symbol`},
	{`gci -r -Directory -Filter *Handler*`, `not-source`},
	{`gci -r -Filter *Handler*.json`, `not-source`},
	{`gci -r -Filter UserRepo.cs | Remove-Item`, `consumed`},
	{`gci -r -Filter UserRepo.cs | % { gc $_ }`, `consumed`},
	{`gci Env:*UserName*`, `no-search`},
	{`gci HKLM:\Software -Recurse -Include *UserRepo*`, `outside`},
	{`ls src; dir src\UserRepo.cs; ls -la`, `no-search`},

	// findstr
	{`findstr /s /n /i FindUser *.cs`, `search FindUser`},
	{`findstr.exe -SPIN "FindUser SaveUser" src\*.cs`, `search FindUser SaveUser`},
	{`findstr /s /c:"class Repo" *.*`, `show Repo`},
	{`findstr /s /r /c:"class .*(Base)" *.py`, `impls Base`},
	{`cmd /c findstr /s /n /c:"FindUser" src\*.cs`, `search FindUser`},
	{`findstr /s FindUser *.md`, `not-source`},
	{`findstr /s FindUser a.cs`, `named-files`},
	{`findstr /s /v FindUser *.cs`, `unanswerable`},
	{`findstr /s /z FindUser *.cs`, `unreadable`},
	{`dotnet test | findstr /i FindUser`, `filter`},

	// cmd's dir
	{`cmd /c dir /b /S src\UserRepo*.cs`, `search UserRepo`},
	{`cmd /c 'dir UserRepo.cs /s/b'`, `search UserRepo`},
	{`cmd /c dir /s /ad *Handler*`, `unreadable`},
	{`cmd /c dir /s *Handler*.dll`, `not-source`},
	{`cmd /c dir /b src`, `no-search`},

	// programs
	{`rg 'internal static decimal NetPrice'`, `show NetPrice`},
	{`rg -A5 "class Repo" src\repo.cs`, `show src/repo.cs:Repo`},
	{`rg -A5 'class Repo' 'my app\repo.cs'`, `show 'my app/repo.cs:Repo'`},
	{`& 'C:\tools\RG.EXE' -n "FindUser\(" .\src\ -g *.cs`, `refs FindUser`},
	{`rg -A5 'class Repo' '{tenant}\repo.cs'`, `named-files`},
	{`git -C src\api grep -n FindUser`, `search FindUser`},
	{`git grep FindUser src\api`, `search FindUser`},
	{`fd UserRepo src`, `search UserRepo`},
	{`rg --files | rg UserRepo`, `no-search`},
	{`rg "Find$name"`, `unreadable`},
	{`rg FindUser <a`, `bad-syntax`},

	// what consumes a result
	{`rg FindUser 2>$null | select -First 20 | sort | ft -AutoSize | Out-String -Width 200`, `search FindUser`},
	{`rg FindUser | sls -NotMatch Test | findstr /v obj`, `search FindUser`},
	{`sls FindUser *.cs | ? Path -notmatch obj | % { "$($_.Path):$($_.LineNumber): $($_.Line.Trim())" }`, `search FindUser`},
	{`sls FindUser *.cs | % { $p = Resolve-Path -Relative $_.Path; Write-Host $p $_.Line }`, `search FindUser`},
	{`sls FindUser *.cs | % Path`, `search FindUser`},
	{`sls FindUser *.cs | select -Expand Path -Unique`, `search FindUser`},
	{`(sls FindUser *.cs).Line`, `search FindUser`},
	{`if (Test-Path src) { rg FindUser src }`, `search FindUser`},
	{`sls FindUser *.cs | select Path, Line | ConvertTo-Json`, `search FindUser`},
	{`sls FindUser *.cs | group Filename | select -Expand Name`, `search FindUser`},
	{`sls FindUser *.cs | group Filename | select Count, Name`, `consumed`},
	{`sls FindUser *.cs | select Matches`, `consumed`},
	{`gci -r UserRepo.cs | select Name, Length`, `search UserRepo`},
	{`gci -r UserRepo.cs | select *`, `search UserRepo`},
	{`gci -r UserRepo.cs | select Length, CreationTime`, `consumed`},
	{`gci -r UserRepo.cs | % { $_.Length / 1kb }`, `consumed`},
	{`gci -r UserRepo.cs | % { "$_ $($_.Length)" }`, `search UserRepo`},
	{`$hits = sls FindUser *.cs`, `consumed`},
	{`(sls FindUser *.cs).Count`, `consumed`},
	{`@(rg FindUser | sort).Length`, `consumed`},
	{`sls FindUser *.cs | Measure-Object`, `consumed`},
	{`sls FindUser *.cs | Out-File hits.txt`, `consumed`},
	{`rg FindUser > hits.txt`, `consumed`},
	{`if (sls FindUser *.cs) { 'yes' }`, `consumed`},
	{`sls FindUser *.cs | select -ExpandProperty Matches`, `consumed`},
	{`sls FindUser *.cs -AllMatches | % { $_.Matches.Count }`, `consumed`},
	{`sls FindUser *.cs | % { $n++ }`, `consumed`},
	{`sls FindUser *.cs | % { Write-Output $_.Path >> hits.txt }`, `consumed`},
	{`rg -l FindUser | % { (gc $_) -replace 'a', 'b' | Set-Content $_; $_ }`, `consumed`},
	{`function f { rg FindUser }; 'rg FindUser'`, `no-search`},

	// paths
	{`rg FindUser c:\users\ME\shop\src`, `search FindUser`},
	{`rg FindUser \\?\C:\Users\me\Shop\src ~\Shop\lib`, `search FindUser`},
	{`Set-Location C:/USERS/me/Shop/src; rg -A5 'class Repo' .\repo.cs`, `show src/repo.cs:Repo`},
	{`rg FindUser $PWD "$pwd\src" (Get-Location)`, `search FindUser`},
	{`gci $PWD\src\*Handler*`, `search Handler`},
	{`rg FindUser $PWD\..\blog`, `outside`},
	{`rg FindUser "$PWD\$sub"`, `unreadable`},
	{`$name = 'FindUser'; sls $name *.cs`, `unreadable`},
	{`gci web\obj\Release -r *Handler*`, `not-source`},
	{`rg FindUser bin\x64`, `not-source`},
	{`rg FindUser bin`, `search FindUser`},
	{`rg FindUser src\Shop.Core`, `search FindUser`},
	{`sls FindUser src\*.CS`, `search FindUser`},
	{`rg FindUser C:\Users\me\Shopping`, `outside`},
	{`rg FindUser D:\Users\me\Shop`, `outside`},
	{`rg FindUser D:src`, `outside`},
	{`rg FindUser \\host\share`, `outside`},
	{`cd ..\blog; rg FindUser`, `outside`},
	{`cd $env:TEMP; rg FindUser`, `unreadable`},
	{`rg FindUser web\Node_Modules\x`, `unindexed`},
	{`rg FindUser .\Docs`, `not-source`},
	{`rg FindUser README.MD`, `not-source`},
	{`sls FindUser *.MD`, `not-source`},
}

func TestPowerShell(t *testing.T) {
	for _, tt := range powerShellLines {
		if got := answer(inPowerShell(tt[0])); got != tt[1] {
			t.Errorf("%s: got %q, want %q", tt[0], got, tt[1])
		}
	}
}

// These lines have two searches, of which the second is the one that could earn a nudge.
func TestGetChildItemFeeds(t *testing.T) {
	for _, tt := range [][2]string{
		{`gci src -Recurse -Filter *.cs | sls FindUser`, ``},
		{`gci -r -Include *.ts,*.tsx | ? { $_.FullName -notmatch 'node_modules|\.git' } | sort Name | sls FindUser`, ``},
		{`gci -r -File | ? { $_.Extension -in '.ts', '.tsx' } | sls FindUser`, ``},
		{`gci -r -Filter *UserRepo*.cs | sls TODO`, `not-symbol`},
		{`gci -r *.cs | % { sls FindUser $_.FullName }`, ``},
		{`gci -r *.cs | % { $_.FullName } | % { rg FindUser $_ }`, ``},
		{`sls FindUser (gci -r *.cs).FullName`, ``},
		{`sls FindUser -Path (gci -r *.cs | select -Expand FullName)`, ``},
		{`$all = gci -r *.cs | sort Name; $ALL | ? Length -gt 0 | sls FindUser`, ``},
		{`$all = @(gci -r *.cs); sls FindUser $all.FullName`, ``},
		{`foreach ($file in gci -r *.cs) { sls FindUser $file }`, ``},
		{`$all = gci -r *.cs; foreach ($file in $all) { sls FindUser $file.FullName }`, ``},
		{`$all = gci -r | sort Name; $all | ? Extension -eq .md | sls FindUser`, `not-source`},
		{`$all = gci -r *.md; $all | sls FindUser`, `not-source`},
		{`$all = gci -r *.cs; $all.Name | sls FindUser`, `filter`},
		{`$all = gci -r *.cs; $all = gc list.txt; $all | sls FindUser`, `filter`},
		{`foreach ($file in gci -r *.cs) { if (sls FindUser $file) { 1 } }`, `consumed`},
		{`gci -r *.js | ? FullName -match node_modules | sls FindUser`, `unindexed`},
		{`gci -r *.php | ? { $_.DirectoryName -like '*vendor*' } | sls FindUser`, `unindexed`},
		{`gci -r *.cs | ? { $_.DirectoryName -like '*Shop.web*' } | sls FindUser`, ``},
		{`gci -r | ? {` + strings.Repeat(` $_.Name -match 'abcd' -and`, 250) + ` $_.Name -match '\.md$' } | sls FindUser`, `not-source`},
		{`gci -r *.md | sls FindUser`, `not-source`},
		{`gci -r | ? { $_.Extension -in '.md', '.json' } | sls FindUser`, `not-source`},
		{`gci -r | ? Name -match '\.(md|json)$' | sls FindUser`, `not-source`},
		{`gci -r node_modules | sls FindUser`, `unindexed`},
		{`gci a.cs, b.cs | sls FindUser`, `named-files`},
		{`gci -r -Name | sls FindUser`, `filter`},
		{`gci -r | select -Expand FullName | sls FindUser`, `filter`},
		{`(gci -r).FullName | sls FindUser`, `filter`},
		{`gci -r *.cs | gc | sls FindUser`, `filter`},
		{`gci -r *.cs | % { sls FindUser "$_.bak" }`, `unreadable`},
		{`sls FindUser (Join-Path C:\blog (gci -Name *.cs))`, `unreadable`},
		{`gci -r *.cs | sls FindUser | measure`, `consumed`},
	} {
		report := nudge.Analyze(inPowerShell(tt[0]))
		for _, f := range report.Searches {
			want := nudge.Reason(tt[1])
			if f.Search.Tool == "Get-ChildItem" && f.Reason == "" || f.Search.Tool != "Get-ChildItem" && f.Reason != want {
				t.Errorf("%s: %s got %q", tt[0], f.Search.Tool, f.Reason)
			}
		}
		if s, _ := report.Suggestion(); (s.String() == "cymbal search FindUser") != (tt[1] == "") {
			t.Errorf("%s: got %q", tt[0], s)
		}
	}
}

func TestSharedPipelinesAreBounded(t *testing.T) {
	line := "{ " + strings.Repeat("rg TODO; ", 50) + "} | rg -" + strings.Repeat("n", 20<<10) + " a"
	if report := nudge.Analyze(nudge.Call{Line: line}); !errors.Is(report.Err, shellparse.ErrLimit) {
		t.Errorf("got %v, want a limit", report.Err)
	}
}

func TestVariablesAreBounded(t *testing.T) {
	line := "$all = gci " + strings.Repeat("folder,", 5000) + "last; " + strings.Repeat("sls TODO $all; ", 20)
	if report := nudge.Analyze(inPowerShell(line)); !errors.Is(report.Err, shellparse.ErrLimit) {
		t.Errorf("got %v, want a limit", report.Err)
	}
}

func TestOneDialectInsideTheOther(t *testing.T) {
	check(t, [][2]string{
		{`pwsh -NoProfile -Command 'sls "class Repo" src\repo.cs -Context 9'`, `show src/repo.cs:Repo`},
		{`pwsh -c 'gci -r *.cs | sls FindUser' | wc -l`, `consumed`},
		{`sls FindUser '*.cs'; dir -r UserRepo.cs`, `no-search`},
	})
	if got := answer(inPowerShell(`bash -c 'rg FindUser | wc -l'`)); got != "consumed" {
		t.Errorf("Bash in PowerShell: got %q", got)
	}
}

var powerShellReads = [][2]string{
	{`Get-Content src\a.cs`, `src/a.cs 0-0`},
	{`gc -Raw -Encoding utf8 -LiteralPath a.cs, b.cs`, `a.cs 0-0, b.cs 0-0`},
	{`type a.cs -TotalCount 30`, `a.cs 0-30`},
	{`gc a.cs -head 30 | select -last 10`, `a.cs 0-30 last 10`},
	{`gc a.cs -Tail:30`, `a.cs 0-0 last 30`},
	{`gc a.cs | Select-Object -Skip 10 -First 20`, `a.cs 11-30`},
	{`gc a.cs | select -Skip 0 | select -Skip 10 | Out-String`, `a.cs 11-0`},
	{`gc a.cs | select -Index (10..20)`, `a.cs 11-21`},
	{`gc a.cs | select -Index 0, 7`, `a.cs 1-1, a.cs 8-8`},
	{`(gc a.cs)[10..20]`, `a.cs 11-21`},
	{"(gc a.cs)[0..4 + 20..24] -join \"`n\"", `a.cs 1-5, a.cs 21-25`},
	{`(gc a.cs | select -Skip 10)[0..4] | % { "[$_]" }`, `a.cs 11-15`},
	{`(gc a.cs)[-3..-1]`, `a.cs 0-0 last 3`},
	{`gc a.cs -Raw | select -First 5`, `a.cs 0-0`},
	{`$i = 0; gc a.cs | % { $i++; '{0}: {1}' -f $i, $_ } | select -First 30`, `a.cs 0-30`},
	{`$i = 0; gc a.cs | % { $i++; if ($i -ge 10 -and $i -lt 20) { "$i $_" } }`, `a.cs 10-19`},
	{`findstr /n ".*" src\a.cs | select -Skip 10 -First 5`, `src/a.cs 11-15`},
	{`gc a.cs | findstr /n '^' | select -First 5`, `a.cs 0-5`},
	{`rg -n '' a.cs -m5`, ``},
	{`cat -n a.cs`, `a.cs 0-0`},
	{`cmd /c type src\a.cs`, `src/a.cs 0-0`},
	{`sls '^' a.cs | select -Skip 4 -First 3`, `a.cs 5-7`},
	{`gc a.cs | sls '.*' | % { "$($_.LineNumber) $($_.Line)" }`, `a.cs 0-0`},
	{`sls '^' a.cs -List`, ``},
	{`gc a.cs | ? { $_.ReadCount -gt 4 -and $_.ReadCount -le 8 }`, `a.cs 5-8`},
	{`$line_no = 0; gc a.cs | % { $line_no += 1; if ($line_no -ge 3 -and $line_no -le 6) { $PSItem.TrimEnd() } }`, `a.cs 3-6`},
	{`$n = 0; gc a.cs | % { $n = $n + 1; if ($n -gt 3 -and $n -lt 6) { $_ } }`, `a.cs 4-5`},
	{`gc a.cs | % { $size += $_.Length; if ($size -gt 1 -and $size -lt 900) { $_ } }`, `consumed`},
	{`gc a.cs -First 9 | Out-String | select -First 2`, `a.cs 0-9`},
	{`gc a.cs | Out-String -Stream | select -First 2`, `a.cs 0-2`},
	{`gc a.cs | % { Write-Output "> $_" }`, `a.cs 0-0`},
	{`(gc a.cs -Raw)[0..299]`, `consumed`},
	{`(gc a.cs | Out-String)[0..299]`, `consumed`},
	{`gc a.cs | % { $_.Length }`, `consumed`},
	{`gc a.cs | % { $_.Line }`, `consumed`},
	{`gc a.cs | % { $_ -like '*;' }`, `consumed`},
	{`gc a.cs | % { Write-Host $_.Substring(0, 1) }`, `consumed`},
	{`gc a.cs | % { $sum += $_.Length } -End { "$sum bytes" }`, `consumed`},
	{`gc a.cs | % { $width = $_.Length; if ($width -gt 80 -and $width -lt 500) { $_ } }`, `consumed`},
	{`gc a.cs | ? { $_ }`, `consumed`},
	{`$lines = gc a.cs; $lines[10..19]; "---"; $Lines[30..39] -join ','`, `a.cs 11-20, a.cs 31-40`},
	{`$file = 'a.cs'; $lines = @(gc $file); $lines | select -Skip 90`, `a.cs 91-0`},
	{`$file = 'b.cs'; $file = 'a.cs'; $n = 7; gc -LiteralPath $file -First $n`, `a.cs 0-7`},
	{`$a = 5; $b = 9; $i = 0; gc a.cs | % { $i++; if ($i -ge $a -and $i -le $b) { $_ } }`, `a.cs 5-9`},
	{`gc "$PWD\src\a.cs"`, `./src/a.cs 0-0`},
	{`$a = 5; $b = 9; gc a.cs | % { $i++; if ($i -ge $a -and $i -le $b + 400) { $_ } }`, `consumed`},
	{`$all = gc a.cs; for ($n = 10; $n -lt 20; $n++) { "$n $($all[$n])" }`, `a.cs 11-20`},
	{`$all = gc a.cs; $to = 8; for ($n = 1; $n -le $to; $n++) { '{0} {1}' -f $n, $all[$n - 1] }`, `a.cs 1-8`},
	{`$all = gc a.cs; 5..30 | % { "$_ " + $all[$_-1] } | select -First 4`, `a.cs 5-8`},
	{`$all = gc a.cs; for ($n = 0; $n -lt 300; $n += 50) { "$($all[$n])" }`, `consumed`},
	{`$all = gc a.cs; for ($n = 0; $n -lt 300; $n++) { if ($all[$n] -match 'x') { "$($all[$n])" } }`, `consumed`},
	{`$all = gc a.cs; 0..299 | % { "$($all[$_].Length)" }`, `consumed`},
	{`$all = gc a.cs; 0..299 | % { "$($all[$_])" } > b.cs`, `consumed`},
	{`$lines = gc a.cs; $lines.Count`, `consumed`},
	{`$lines = gc a.cs; $lines | Set-Content b.cs`, `consumed`},
	{`$lines = gc a.cs; $lines = $lines -match 'x'; $lines`, `consumed`},
	{`$text = gc a.cs -Raw; $text[0..299]`, `consumed`},
	{`foreach ($line in gc a.cs) { if ($line -match 'x') { $line } }`, `consumed`},
	{`$file = 'a.cs'; if ($x) { $file = 'b.md' }; gc $file`, `unreadable`},
	{`$lines = gc a.cs`, `consumed`},
	{`(gc a.cs).Count`, `consumed`},
	{`(gc a.cs)[$from..$to]`, `consumed`},
	{`(gc a.cs)[10+5]`, `consumed`},
	{`gc a.cs | sls FindUser`, `consumed`},
	{`gc a.cs | measure -Line`, `consumed`},
	{`gc a.cs | Set-Content b.cs`, `consumed`},
	{`gc a.cs | gc`, `consumed`},
	{`gc a.cs | select -First $n`, `consumed`},
	{`gc a.cs | % { if ($_ -match 'class') { $_ } }`, `consumed`},
	{`gc a.cs -Raw | select -Skip 5`, `consumed`},
	{`gc 'src\*.cs'`, `src/*.cs 0-0`},
	{`gc $path`, `unreadable`},
	{`gc a.cs -TotalCount $n`, `unreadable`},
	{`gc a.cs, b.cs | select -First 5`, `unreadable, unreadable`},
	{`gc a.cs -Wait`, ``},
}

func TestPowerShellReads(t *testing.T) { checkReads(t, shellparse.PowerShell, powerShellReads) }

func TestReadsAgainstPowerShell(t *testing.T) {
	var lines []string
	for _, tt := range powerShellReads {
		if needsProgram := strings.Contains(tt[0], " -n ") || strings.Contains(tt[0], "findstr"); !needsProgram &&
			strings.HasPrefix(tt[1], "a.cs") && !strings.Contains(tt[1], "b.cs") {
			lines = append(lines, tt[0])
		}
	}
	var printed [][]int
	pwshtest.Run(t, "testdata/reads.ps1", lines, &printed)
	for i, line := range lines {
		var got []int
		for _, f := range nudge.Analyze(inPowerShell(line)).Reads {
			first, last := max(f.Read.First, 1), cmp.Or(f.Read.Last, 100)
			if f.Read.Tail > 0 {
				first = last - f.Read.Tail + 1
			}
			for n := first; n <= last; n++ {
				got = append(got, n)
			}
		}
		if !slices.Equal(got, printed[i]) {
			t.Errorf("%s: got lines %v, but PowerShell prints %v", line, got, printed[i])
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	for _, tt := range slices.Concat(powerShellLines, powerShellReads) {
		f.Add(tt[0])
	}
	f.Fuzz(func(t *testing.T, line string) {
		s, ok := nudge.Analyze(inPowerShell(line)).Suggestion()
		if !ok {
			return
		}
		script, err := shellparse.Parser{Dialect: shellparse.PowerShell}.Parse(s.String())
		commands := script.Commands
		if err != nil || commands[len(commands)-1].Name() != "cymbal" {
			t.Fatalf("PowerShell wouldn't run %q: %v", s, err)
		}
		for _, arg := range commands[len(commands)-1].Args {
			if arg.Unknown {
				t.Fatalf("PowerShell would expand %s in %q", arg, s)
			}
		}
	})
}
