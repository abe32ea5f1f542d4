package nudge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// primed returns the Pace of an agent that has had the primer.
func primed() *nudge.Pace {
	var p nudge.Pace
	p.Prime()
	return &p
}

// next returns the note on a line, and a summary: its command, its kind, or the reason for silence.
func next(p *nudge.Pace, line string, index nudge.Index) (nudge.Note, string) {
	note, reason := p.Next(context.Background(), nudge.AnalyzeOn(disk{project}, nudge.Call{Dir: project, Line: line}), index)
	switch {
	case reason != "":
		return note, string(reason)
	case note.Suggestion.Verb != "":
		return note, strings.TrimPrefix(note.Suggestion.String(), "cymbal ")
	case strings.Contains(note.Text, "cymbal"):
		return note, "NOTE"
	}
	return note, "PLAIN"
}

// play gives a conversation some lines, each with the summary that it must get.
func play(t *testing.T, p *nudge.Pace, index nudge.Index, steps ...[2]string) {
	t.Helper()
	for i, step := range steps {
		if note, got := next(p, step[0], index); got != step[1] || len(note.Text) > 800 {
			t.Fatalf("call %d, %s: got %q, want %q: %s", i, step[0], got, step[1], note.Text)
		}
	}
}

func TestPace(t *testing.T) {
	play(t, primed(), sampleIndex().knowing("Aaa Bbb Ccc Ddd Eee Open"), [][2]string{
		{"ls", "no-search"},
		{"head a.go", "short"},
		{"rg 'Aaa|Bbb'", "show Aaa Bbb"},
		{"grep -rE 'Bbb|Aaa' .", "repeated"},
		{"rg MAX_SIZE", "doubtful"},
		{"rg Ccc", "backing-off"},
		{"cymbal version; cymbal index .; cymbal --db search index; cymbal show --help", "no-search"},
		{"rg Ccc", "show Ccc"},
		{"rg Ddd", "backing-off"},
		{"cd db && rtk cymbal --json show db.go:Store.Open | head", "no-search"},
		// Five searches and reads of source, however short, make a drift. Other calls don't count.
		{"rg Ddd", "using-cymbal"},
		{"head a.go", "short"},
		{"rg TODO; cat README.md; go test", "not-symbol"},
		{"rg Ddd", "using-cymbal"},
		{"rg Ddd", "using-cymbal"},
		{"rg Ddd", "using-cymbal"},
		{"rg Open", "fallback"},
		{"rg Ddd", "show Ddd"},
		{"cymbal search Eee || rg Eee", "fallback"},
	}...)
}

func TestLongReadsEarnNotes(t *testing.T) {
	for name, steps := range map[string][][2]string{
		"a query is no excuse":  {{"cymbal show Aaa", "no-search"}, {"rg FindUser; cat a.go", "outline a.go"}},
		"the largest file":      {{"head -99 b.go; tail -150 a.go", "outline a.go"}},
		"the same read":         {{"cat a.go", "outline a.go"}, {"cat ./a.go", "repeated"}, {"cat a.go", "repeated"}},
		"the same file":         {{"cat a.go", "outline a.go"}, {"tail -300 a.go", "backing-off"}, {"head -300 a.go", "NOTE"}},
		"the same base name":    {{"cat a.go", "outline a.go"}, {"cat db/a.go", "backing-off"}, {"cat db/a.go", "outline db/a.go"}},
		"it has the outline":    {{"cd db; cymbal outline a.go", "no-search"}, {"cat db/a.go", "NOTE"}},
		"it has another's":      {{"cymbal outline a.go", "no-search"}, {"cat db/a.go", "outline db/a.go"}},
		"another language":      {{"cat App.vue", "PLAIN"}},
		"no source":             {{"cat README.md node_modules/a.js", "not-source"}},
		"paging":                {{"head -150 a.go", "short"}, {"head b.go", "short"}, {"sed -n 160,300p a.go", "outline a.go"}},
		"paging upwards":        {{"tail -150 a.go", "short"}, {"sed -n 700,850p a.go", "outline a.go"}},
		"paging in small steps": {{"sed -n 1,80p a.go", "short"}, {"sed -n 81,160p a.go", "short"}, {"sed -n 161,240p a.go", "outline a.go"}},
		"paging starts again":   {{"head -150 a.go", "short"}, {"sed -n 151,300p a.go", "outline a.go"}, {"sed -n 301,450p a.go", "short"}},
		"reading again":         {{"head -150 a.go", "short"}, {"head -150 a.go", "short"}, {"sed -n 20,170p a.go", "short"}},
		"far above":             {{"tail -150 a.go", "short"}, {"head -150 a.go", "short"}},
		"here and there":        {{"head -150 a.go", "short"}, {"sed -n 400,550p a.go", "short"}, {"sed -n 551,700p b.go", "short"}},
	} {
		t.Run(name, func(t *testing.T) { play(t, primed(), sampleIndex(), steps...) })
	}
}

func TestAFileIsOutlinedOnce(t *testing.T) {
	play(t, primed(), sampleIndex(), [][2]string{
		{"rg 'class Context'", "outline context.py"}, {"rg 'class Command'", "backing-off"}, {"rg 'class Command'", "repeated"}, {"cat context.py", "NOTE"},
	}...)
	p := primed()
	next(p, "cymbal outline context.py", nil)
	for range 5 {
		next(p, "head b.go", nil)
	}
	play(t, p, sampleIndex(), [2]string{"rg 'class Context'", "repeated"})
}

func TestANoteStatesTheSizeOnlyIfItIsKnown(t *testing.T) {
	for line, want := range map[string]string{
		"cat a.go; head -100 b.go README.md":    "This call asks for 44 KB of source.",
		"cat a.go; sed -n '/^func/,/^}/p' b.go": "index. All that you print",
		"cat" + strings.Repeat(" a.go", 70):     "index. All that you print",
		"git checkout old && cat a.go":          "index. All that you print",
	} {
		if note, _ := next(primed(), line, sampleIndex()); !strings.Contains(note.Text, want) {
			t.Errorf("%s: %s", line, note.Text)
		}
	}
}

func TestAnAgentWithoutThePrimerIsToldEarly(t *testing.T) {
	for line, want := range map[string]string{
		"head -3 a.go":                 "NOTE",
		"cat src/*.go | head":          "NOTE",
		"sed -n '/^func/,/^}/p' a.go":  "NOTE",
		"cat Main.hs":                  "NOTE",
		"rg 'not found'":               "NOTE",
		"rg -c x":                      "NOTE",
		"rg x README.md src":           "NOTE",
		"rg x -g '*.vue'":              "NOTE",
		"rg Nope":                      "NOTE",
		"find . -name '*.go'":          "NOTE",
		"rg --files src | xargs wc -l": "NOTE",
		"git ls-files | head":          "NOTE",
		"rg --files docs; rg --help":   "no-search",
		"rg FindUser":                  "show FindUser",
		"cat README.md missing.go":     "not-source",
		"rg x -t md; rg x -g '*.json'": "not-source",
		"rg x docs node_modules /usr":  "not-source",
		"rg FindUser | wc -l":          "consumed",
		"go test | grep FAIL":          "filter",
		"cymbal show FindUser":         "no-search",
	} {
		var p nudge.Pace
		if _, got := next(&p, line, sampleIndex()); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	// It is told once, and that is no note to back off from.
	play(t, &nudge.Pace{}, sampleIndex(), [2]string{"head a.go", "NOTE"}, [2]string{"head b.go", "short"}, [2]string{"cat a.go", "outline a.go"})
}

func TestWhereCymbalCannotServeNotesArePlain(t *testing.T) {
	index := &fakeIndex{err: nudge.Obstacle{Reason: nudge.NoCymbal}}
	play(t, &nudge.Pace{}, index, [][2]string{
		{"rg FindUser", "PLAIN"}, {"rg SaveUser", "no-cymbal"}, {"grep ^func a.go", "no-cymbal"}, {"cat a.go", "PLAIN"},
	}...)
}

func TestBackOff(t *testing.T) {
	for name, lines := range map[string][]string{
		"searches and reads":        {"rg Name%d", "cat a%d.go"},
		"long reads beside queries": {"cymbal show Name%[1]d; cat a%[1]d.go"},
	} {
		p := primed()
		var noted, brief []int
		for i := 1; i <= 200; i++ {
			note, _ := next(p, fmt.Sprintf(lines[i%len(lines)], i), nil)
			if note.Text != "" {
				noted = append(noted, i)
			}
			if note.Text != "" && !strings.Contains(note.Text, "FILE") {
				brief = append(brief, i)
			}
		}
		// Only a note that has a step can be brief.
		if diff := cmp.Diff([]int{1, 3, 6, 11, 20, 37, 70, 103, 136, 169}, noted); diff != "" || len(lines) == 2 && !slices.Equal(brief, []int{6}) {
			t.Errorf("%s: brief notes at %v, and notes (-want +got):\n%s", name, brief, diff)
		}
	}
}

func TestKeepingToTheBudgetEndsTheBackOff(t *testing.T) {
	query := [2]string{"cymbal show Aaa", "no-search"}
	play(t, primed(), nil, [2]string{"cat a.go", "NOTE"}, query, [2]string{"cat b.go", "backing-off"}, [2]string{"cat c.go", "NOTE"},
		query, query, query, query, query, [2]string{"cat d.go", "NOTE"})
}

func TestFallbackWearsOff(t *testing.T) {
	p := *primed()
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

// ignoring returns the report on a line with some rules applied.
func ignoring(ignore nudge.Ignore, line string) nudge.Report {
	report := nudge.AnalyzeOn(disk{project}, nudge.Call{Dir: project, Line: line})
	for v := range report.Verdicts() {
		*v = ignore.Apply(*v)
	}
	return report
}

func TestIgnore(t *testing.T) {
	ignore := nudge.Ignore{Paths: []string{"gen*", "web/old/", "**/a/**/b/**"}, Names: []string{"Legacy*", "LEGACY_*"}}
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
		filtered := ignoring(ignore, line)
		if s, ok := filtered.Suggestion(); ok && s.String() != want || !ok && (want != "" || filtered.Reason() != nudge.Ignored) {
			t.Errorf("%s: got %s (%s), want %q", line, s, filtered.Reason(), want)
		}
	}
}

func TestIgnoredPathsGetNoNotes(t *testing.T) {
	for line, want := range map[string]nudge.Reason{
		"cat db/a.go":            nudge.Ignored,
		"head a.go; cat db/a.go": nudge.Short,
		"rg FindUser":            nudge.NotInIndex, // which is defined there
	} {
		if _, got := primed().Next(t.Context(), ignoring(nudge.Ignore{Paths: []string{"db"}}, line), sampleIndex()); got != want {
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
	line := "cd " + strings.Repeat("a/", 50) + "; rg FindUser" + strings.Repeat(" b", 100)
	if got := ignoring(ignore, line).Reason(); got != nudge.TooLarge {
		t.Errorf("got %q", got)
	}
}

func TestEveryReasonHasItsText(t *testing.T) {
	source, err := os.ReadFile("reason.go")
	declared := regexp.MustCompile(`Reason = "(.*?)"`).FindAllStringSubmatch(string(source), -1)
	if len(declared) == 0 {
		t.Fatal("no reason was found", err)
	}
	for _, match := range declared {
		if nudge.Reason(match[1]).Text() == match[1] {
			t.Errorf("%s has no text", match[1])
		}
	}
}

func ExamplePace() {
	var pace nudge.Pace // one for each conversation
	for _, line := range []string{"rg FindUser", "rg FindUser", "rg SaveUser", "rg DeleteUser"} {
		report := nudge.Analyze(nudge.Call{Line: line})
		if note, reason := pace.Next(context.Background(), report, nil); reason == "" {
			fmt.Println(note.Suggestion) // and give note.Text to the model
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
