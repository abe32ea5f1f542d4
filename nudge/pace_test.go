package nudge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

func next(p *nudge.Pace, line string, index nudge.Index) (nudge.Suggestion, string) {
	s, reason := p.Next(context.Background(), nudge.AnalyzeOn(disk{project}, nudge.Call{Dir: project, Line: line}), index)
	if reason != "" {
		return s, string(reason)
	}
	return s, strings.TrimPrefix(s.String(), "cymbal ")
}

func TestPace(t *testing.T) {
	var p nudge.Pace
	for i, tt := range [][2]string{
		{"ls", "no-search"},
		{"head a.go", "short"},
		{"rg 'Aaa|Bbb'", "show Aaa Bbb"},
		{"grep -rE 'Bbb|Aaa' .", "repeated"},
		{"rg MAX_SIZE", "doubtful"},
		{"rg Ccc", "backing-off"},
		{"rg 'Aaa|Bbb'; cat a.go", "outline a.go"},
		{"cymbal version; cymbal index .; cymbal --db search index; cymbal show --help", "no-search"},
		{"rg Ddd", "backing-off"},
		{"cd db && rtk cymbal --json show db.go:Store.Open | head", "no-search"},
		// Five searches and reads of source, however short, make a drift. Other calls don't count.
		{"rg Ddd", "using-cymbal"},
		{"head a.go", "short"},
		{"rg TODO; cat README.md; go test", "not-symbol"},
		{"cat b.go", "using-cymbal"},
		{"rg Ddd", "using-cymbal"},
		{"rg Ddd", "using-cymbal"},
		{"rg 'Open\\('", "fallback"},
		{"cat a.go", "repeated"},
		{"rg Ddd", "show Ddd"},
		{"cymbal search Eee || rg Eee", "fallback"},
		{"cymbal outline db/a.go; cat db/a.go", "fallback"},
	} {
		if _, got := next(&p, tt[0], nil); got != tt[1] {
			t.Fatalf("call %d, %s: got %q, want %q", i, tt[0], got, tt[1])
		}
	}
}

func TestBackOff(t *testing.T) {
	var p nudge.Pace
	var nudged, brief []int
	for i := 1; i <= 200; i++ {
		line := fmt.Sprintf([]string{"rg Name%d", "cat a%d.go"}[i%2], i)
		s, _ := next(&p, line, nil)
		if s.Verb != "" {
			nudged = append(nudged, i)
		}
		if s.Brief {
			brief = append(brief, i)
		}
	}
	if diff := cmp.Diff([][]int{{1, 3, 6, 11, 20, 37, 70, 103, 136, 169}, {3, 6}}, [][]int{nudged, brief}); diff != "" {
		t.Errorf("calls with a note, and with a brief one (-want +got):\n%s", diff)
	}
}

func TestFallbackWearsOff(t *testing.T) {
	var p nudge.Pace
	next(&p, "cymbal refs FindUser", nil)
	for range 10 {
		if _, got := next(&p, "rg FindUser", nil); got != "fallback" {
			t.Fatal(got)
		}
	}
	if _, got := next(&p, "rg FindUser", nil); got != "show FindUser" {
		t.Error(got)
	}
}

func TestCommitYieldsToAParallelCall(t *testing.T) {
	for other, want := range map[string]nudge.Reason{
		"ls": "", "rg nothing": "", "rg Bbb": nudge.BackingOff, "rg 'func Aaa'": nudge.Repeated, "cymbal show Bbb": nudge.UsingCymbal,
	} {
		var p nudge.Pace
		proposal, _ := p.Propose(nudge.Analyze(nudge.Call{Line: "rg Aaa"}))
		proposal, _ = proposal.Check(t.Context(), nil)
		next(&p, other, nil)
		if _, got := p.Commit(proposal); got != want {
			t.Errorf("after %s: got %q, want %q", other, got, want)
		}
	}
}

func TestPaceIsBoundedAndHoldsNoNames(t *testing.T) {
	var p nudge.Pace
	for i := range 600 {
		next(&p, fmt.Sprint("cymbal search Secret", i), nil)
		for range 6 {
			next(&p, fmt.Sprint("rg Secret_", i), nil)
		}
	}
	if stored, _ := json.Marshal(p); len(stored) > 8<<10 || len(stored) < 4<<10 || strings.Contains(string(stored), "Secret") {
		t.Errorf("%d bytes: %.200s", len(stored), stored)
	}
}

func TestIgnore(t *testing.T) {
	ignore := nudge.Ignore{Root: "/home/user", Paths: []string{"gen*", "project/web/old/", "**/a/**/b/**"}, Names: []string{"Legacy*", "LEGACY_*"}}
	for line, want := range map[string]string{
		"rg FindUser":                 "cymbal search FindUser",
		"rg FindUser web x/web/old":   "cymbal search FindUser",
		"rg FindUser -g '!gen'":       "cymbal search FindUser",
		"rg 'FindUser|LegacyUser'":    "cymbal search FindUser",
		"rg 'FindUser|LEGACY_SIZE'":   "cymbal search FindUser",
		"rg LegacyUser":               "",
		"rg FindUser src/general":     "",
		"cd web/old/x; rg FindUser":   "",
		"rg ^func x/a/b/c.go":         "",
		"find . -path '*/gen/Foo.go'": "",
	} {
		report := nudge.Analyze(nudge.Call{Dir: project, Line: line})
		filtered := ignore.Apply(report)
		if s, ok := filtered.Suggestion(); ok && s.String() != want || !ok && (want != "" || filtered.Reason() != nudge.Ignored) {
			t.Errorf("%s: got %s (%s), want %q", line, s, filtered.Reason(), want)
		}
		if report.Reason() == nudge.Ignored {
			t.Errorf("%s: Apply changed its argument", line)
		}
	}
}

func TestIgnoreKeepsToItsRepository(t *testing.T) {
	ignore := nudge.Ignore{Root: "/a", Paths: []string{"old"}, Names: []string{"FindUser"}}
	for line, want := range map[string]nudge.Reason{"cat /a/old/x.go": nudge.Ignored, "rg FindUser /a": nudge.Ignored, "rg FindUser /b/old": ""} {
		if got := ignore.Apply(nudge.AnalyzeOn(disk{"/a", "/b"}, nudge.Call{Dir: "/a", Line: line})).Reason(); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestTheDiskIsNotAskedAboutDeepPaths(t *testing.T) {
	for _, command := range []string{"rg FindUser", "cat a.go"} {
		if _, got := next(&nudge.Pace{}, "cd "+strings.Repeat("a/", 64)+"; "+command, nil); got != "too-large" {
			t.Errorf("%s: got %q", command, got)
		}
	}
}

func TestIgnoreIsBounded(t *testing.T) {
	ignore := nudge.Ignore{Paths: slices.Repeat([]string{strings.Repeat("**/", 60) + "x"}, 200)}
	line := "cd " + strings.Repeat("a/", 450) + "; rg FindUser" + strings.Repeat(" b", 100)
	if got := ignore.Apply(nudge.Analyze(nudge.Call{Dir: project, Line: line})).Reason(); got != nudge.TooLarge {
		t.Errorf("got %q", got)
	}
}

func ExamplePace() {
	var pace nudge.Pace // one for each conversation
	for _, line := range []string{"rg FindUser", "rg FindUser", "rg SaveUser", "rg DeleteUser"} {
		report := nudge.Analyze(nudge.Call{Line: line})
		if s, reason := pace.Next(context.Background(), report, nil); reason == "" {
			fmt.Println(s)
		} else {
			fmt.Println(reason)
		}
	}
	// Output:
	// cymbal show FindUser
	// repeated
	// backing-off
	// cymbal show DeleteUser
}
