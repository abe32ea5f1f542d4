package display

import (
	"strings"
	"testing"
	"time"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/report"
)

func TestALargeReportFitsTheScreen(t *testing.T) {
	var r Report
	large := report.Amount{Count: 1_234_567, Bytes: 999_000_000_000}
	r.Sessions, r.Calls, r.Bytes, r.Kinds.Other, r.OverBudget = 12_345, large.Count, large.Bytes, large, large
	r.Tokens.Fresh, r.Tokens.MedianTotal, r.Tokens.MedianPeak = 999_000_000_000, 999_000_000, 999_000
	for range 20 {
		r.Files = append(r.Files, &report.File{Path: strings.Repeat("/フォルダ", 20) + "/a.go", Reads: 12_345, Bytes: large.Bytes})
		r.Weeks = append(r.Weeks, report.Week{Start: time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC), Figures: r.Figures})
	}
	screen := Render(r, Screen{Width: 60})
	lines := strings.Split(screen, "\n")
	for _, line := range lines {
		if columns(line) > 60 || len(lines) > 40 {
			t.Fatalf("it is over 60 by 40:\n%s", screen)
		}
	}
	if !strings.Contains(screen, "Last 6 of 20 weeks") {
		t.Errorf("it doesn't say that weeks are left out:\n%s", screen)
	}
	r.Since = time.Unix(1, 0)
	if got := strings.Count(Render(r, Screen{}), "Jan  5"); got != 20 {
		t.Errorf("a chosen period shows %d weeks of 20", got)
	}
}
