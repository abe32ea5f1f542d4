package tools_test

import (
	"testing"

	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

var aliases = nudge.Aliases{
	"csearch": "rg", "gg": "git grep", "files": "find", "View": "sed", "pager": "less", "Find-Code": "Select-String",
	"with-env": "env", "./bin/run": "command", "each": "xargs", "loop": "env loop", "nothing": "",
}

func TestAliases(t *testing.T) {
	const bash, powerShell = shellparse.Bash, shellparse.PowerShell
	for _, tt := range []struct {
		dialect          shellparse.Dialect
		line, tool, want string
	}{
		{bash, `/opt/csearch -t go FindUser | pager`, "csearch", "search FindUser"},
		{bash, `csearch FindUser | wc -l`, "csearch", "consumed"},
		{bash, `go test | csearch FindUser`, "csearch", "filter"},
		{bash, `gg FindUser main`, "gg", "history"},
		{bash, `with-env A=1 bin/run timeout 5 csearch FindUser`, "csearch", "search FindUser"},
		{bash, `with-env -C /tmp rg FindUser`, "rg", "outside"},
		{bash, `with-env sh -c 'csearch FindUser'`, "csearch", "search FindUser"},
		{bash, `files . -name '*.go' -exec with-env csearch FindUser {} +`, "csearch", "search FindUser"},
		{bash, `files . -name '*.go' | each csearch FindUser`, "csearch", "search FindUser"},
		{bash, `View -n 1,9p a.go | wc`, "View", "consumed"},
		{bash, `view a.go; nothing FindUser`, "", "no-search"},
		{bash, `loop rg FindUser`, "", "too-large"},
		{powerShell, `With-Env CSearch.exe FindUser src\db | select -First 9`, "CSearch", "search FindUser"},
		{powerShell, `gci -r *.cs | find-code -Pattern FindUser`, "find-code", "search FindUser"},
		{powerShell, `bash -c 'csearch FindUser' | measure`, "csearch", "consumed"},
	} {
		call := nudge.Call{Dir: project, Line: tt.line, Dialect: tt.dialect, Aliases: aliases}
		report, tool := nudge.Analyze(call), ""
		for _, f := range report.Searches {
			tool = f.Search.Tool
		}
		for _, f := range report.Reads {
			tool = f.Read.Tool
		}
		if got := answer(call); got != tt.want || tool != tt.tool {
			t.Errorf("%s: got %q for %q, want %q for %q", tt.line, got, tool, tt.want, tt.tool)
		}
	}
	if nudge.Analyze(nudge.Call{Argv: []string{"with-env", "csearch", "FindUser"}, Aliases: aliases}).MayEdit {
		t.Error("an alias of a search tool was taken for an unknown program")
	}
}
