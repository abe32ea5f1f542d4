package nudge_test

import (
	"testing"

	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/shellparse"
)

func TestPowerShellTakesBracketsInAFolderLiterally(t *testing.T) {
	s := nudge.Suggestion{Verb: nudge.VerbOutline, File: "a.go", Dir: "/x/re[p]o", Dialect: shellparse.PowerShell}
	if got, want := s.String(), "cd -LiteralPath '/x/re[p]o'; cymbal outline a.go"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
