package nudge_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A fakeIndex has places for each verb, and logs its questions. Without places it fails.
type fakeIndex struct {
	places map[nudge.Verb][]nudge.Place
	asked  []string
}

func (i *fakeIndex) Lookup(_ context.Context, _ string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	if i.asked = append(i.asked, fmt.Sprint(verb, names)); i.places == nil {
		return nil, errors.New("no index")
	}
	return slices.DeleteFunc(slices.Clone(i.places[verb]), func(p nudge.Place) bool { return !slices.Contains(names, p.Name) }), nil
}

func defined(name, file string, first, last int, text string) nudge.Place {
	kind, _, _ := strings.Cut(text, " ")
	return nudge.Place{Name: name, Kind: kind, File: file, Line: first, EndLine: last, Text: text}
}

func calls(n int, name, file, text string) []nudge.Place {
	return slices.Repeat([]nudge.Place{{Name: name, Kind: "call", File: file, Line: 1, Text: text}}, n)
}

func sampleIndex() *fakeIndex {
	return &fakeIndex{places: map[nudge.Verb][]nudge.Place{
		nudge.VerbShow: {
			defined("FindUser", "db/user.go", 5, 9, "func FindUser() {"),
			defined("Rewind", "db/fake_test.go", 3, 4, "func (s *fakeStore) Rewind() {"),
			defined("Rewind", "db/store.go", 10, 20, "func (s *Store) Rewind() {"),
			defined("Rewind", "web/player.ts", 7, 8, "function Rewind() {"),
			defined("Close", "db/conn.go", 10, 12, "func (c *Conn) Close() {"),
			defined("Close", "db/conn.go", 30, 35, "func (r *Rows) Close() {"),
			defined("Load", "a/x.go", 1, 2, "func Load() {"),
			defined("Load", "b/x.go", 3, 4, "func Load() {"),
			defined("Parse", "a.go", 1, 2, "func Parse() {"),
			defined("Parse", "data.go", 3, 4, "func Parse() {"),
			defined("Huge", "huge.go", 100, 900, "func Huge() {"),
			defined("Widget", "widget.py", 1, 90, "class Widget:"),
			defined("session", "session.go", 1, 2, "type session struct {"),
			defined("MAX_SIZE", "max.go", 3, 3, "const MAX_SIZE = 3"),
			defined("Deploy", "ci.yaml", 1, 9, "Deploy:"),
			{Name: "conn_state", Kind: "struct", File: "net/pool.h", Line: 3, EndLine: 3, Text: "struct conn_state;", Stub: true},
			defined("conn_state", "src/conn.h", 5, 9, "struct conn_state {"),
			defined("Cache", "cache.rs", 1, 3, "struct Cache {"),
			defined("Cache", "cache.rs", 5, 9, "impl Cache {"),
			defined("Serve", "a/1.go", 1, 2, "func (One) Serve() {"), defined("Serve", "a/2.go", 1, 2, "func (Two) Serve() {"),
			defined("Serve", "b/3.go", 1, 2, "func (Three) Serve() {"), defined("Serve", "b/4.go", 1, 2, "func (Four) Serve() {"),
			defined("Serve", "b/5.go", 1, 2, "func (Five) Serve() {"), defined("Serve", "b/6.go", 1, 2, "func (Six) Serve() {"),
		},
		nudge.VerbRefs: slices.Concat(
			calls(2, "FindUser", "db/a.go", "FindUser(1)"), calls(60, "Open", "db/a.go", "Open()"), calls(2, "Open", "web/a.go", "sql.Open()"),
			calls(300, "Println", "a.go", "Println()"),
			[]nudge.Place{{Name: "Table", Kind: "call", File: "table.h", Line: 9, Text: "~Table();", Stub: true}},
		),
		nudge.VerbImpls: calls(1, "Reader", "web/r.ts", "class R implements Reader {"),
	}}
}

func TestCommandsAnswerTheSearch(t *testing.T) {
	for _, tt := range []struct{ line, want, says string }{
		{`rg FindUser`, "show FindUser", "FindUser is defined at db/user.go:5-9. `cymbal show FindUser` prints its definition."},
		{`rg FindUser web`, "show FindUser", ""},
		{`rg 'func FindUser' web`, "not-in-index", ""},
		{`rg 'class FindUser'`, "not-in-index", ""},
		{`rg 'FindUser|Nope|MAX_SIZE'`, "show FindUser MAX_SIZE", "db/user.go:5-9, MAX_SIZE is defined at max.go:3-3."},
		{`rg 'API_KEY|FindUser'`, "show FindUser", ""},
		{`rg Nope; rg 'Never\('; rg FindUser`, "show FindUser", ""},
		{`rg Nope`, "not-in-index", ""},
		{`rg session`, "show session", ""},
		{`rg Deploy`, "not-in-index", ""},
		{`fd session`, "show session", ""},
		{`fd FindUser`, "not-in-index", ""},

		// Namesakes.
		{`rg 'func \(s \*Store\) Rewind'`, "show db/store.go:Rewind", "db/store.go:10-20"},
		{`rg 'func \(.*fakeStore\) Rewind'`, "show db/fake_test.go:Rewind", ""},
		{`rg Rewind`, "show db/store.go:Rewind", ""},
		{`cd web && rg Rewind`, "show web/player.ts:Rewind", ""},
		{`rg -t typescript Rewind`, "show web/player.ts:Rewind", ""},
		{`rg -g '!*.go' Rewind`, "show web/player.ts:Rewind", ""},
		{`grep -r Rewind --include='*_test.go' db/`, "show db/fake_test.go:Rewind", ""},
		{`rg Rewind cmd`, "not-in-index", ""},
		{`rg -A9 'func.*Rewind' db/other.go`, "not-in-index", ""},
		{`rg 'func \(r \*Rows\) Close'`, "show db/conn.go:30-35", ""},
		{`rg 'func Load' b`, "show b/x.go:3-4", ""},
		{`rg -A9 'func Parse' a.go`, "show a.go:1-2", ""},
		{`rg 'struct conn_state'`, "show src/conn.h:conn_state", ""},
		{`rg conn_state net`, "show src/conn.h:conn_state", ""},
		{`rg 'struct conn_state' net`, "not-in-index", ""},
		{`rg Cache`, "show cache.rs:1-3", ""},
		{`rg 'impl Cache'`, "show cache.rs:5-9", ""},
		{`rg Serve`, "not-in-index", ""},
		{`rg Serve b`, "show b/3.go:Serve", ""},
		{`rg 'func \(Six\) Serve'`, "show b/6.go:Serve", ""},

		// Long definitions.
		{`rg 'class Widget'`, "show widget.py:1-90", ""},
		{`rg 'func Huge'`, "outline huge.go", "Huge is defined at huge.go:100-900; it is long, so read only the part that you need. Keep grep"},
		{`rg 'Huge|FindUser'`, "show FindUser", ""},

		// Uses.
		{`rg 'FindUser\('`, "refs FindUser --context 0", "lists its direct calls"},
		{`rg 'FindUser\(' web`, "not-in-index", ""},
		{`rg 'Open\('`, "refs Open --limit 100 --context 0", ""},
		{`cd web; rg 'sql\.Open' *.go`, "refs Open --path 'web/**' --context 0", ""},
		{`rg 'sql\.Open'`, "not-in-index", ""},
		{`rg 'Println\('`, "not-in-index", ""},
		{`rg 'Table\('`, "not-in-index", ""},
		{`rg 'Rewind\('`, "not-in-index", ""},
		{`rg 'implements Reader'`, "impls Reader", ""},
		{`rg 'from shop import'`, "unconfirmed", ""},
	} {
		var p nudge.Pace
		s, got := next(&p, tt.line, sampleIndex())
		if got != tt.want || !strings.Contains(s.Message(), tt.says) || strings.Contains(s.Message(), " If ") {
			t.Errorf("%s: got %q, want %q, in: %s", tt.line, got, tt.want, s.Message())
		}
		if _, after := next(&p, "rg Another", nil); s.Verb == "" && after == "backing-off" {
			t.Errorf("%s: silence counted as an ignored nudge", tt.line)
		}
	}
}

func TestALongDefinitionIsPlacedFromWhereTheAgentStands(t *testing.T) {
	index := &fakeIndex{places: map[nudge.Verb][]nudge.Place{nudge.VerbShow: {defined("Huge", "db/huge.go", 1, 900, "func Huge() {")}}}
	for dir, want := range map[string]string{
		project:          "db/huge.go",
		project + "/db":  "huge.go",
		project + "/web": project + "/db/huge.go",
		"/home/other":    project + "/db/huge.go",
	} {
		report := nudge.AnalyzeOn(disk{project}, nudge.Call{Dir: dir, Line: "rg 'func Huge' " + project})
		if s, reason := new(nudge.Pace).Next(t.Context(), report, index); !strings.Contains(s.Message(), " at "+want+":1-900;") {
			t.Errorf("in %s: want %s, got %q (%s)", dir, want, s.Message(), reason)
		}
	}
}

func TestUnconfirmedNames(t *testing.T) {
	for line, want := range map[string]string{
		`rg FindUser`:                  "show FindUser",
		`rg 'FindUser\('`:              "show FindUser",
		`rg 'def save|def find_user'`:  "show find_user",
		`rg 'implements Reader'`:       "impls Reader",
		`rg authenticate; rg FindUser`: "show FindUser",
		`rg authenticate`:              "unconfirmed",
		`find . -name page.tsx`:        "unconfirmed",
		`find . -name UserRepo.go`:     "unconfirmed",
		`rg MAX_SIZE`:                  "doubtful",
	} {
		for _, index := range []nudge.Index{nil, &fakeIndex{}} {
			if s, got := next(&nudge.Pace{}, line, index); got != want || s.Verb != "" && !strings.Contains(s.Message(), " If "+s.Names[0]) {
				t.Errorf("%s: got %q, want %q, in: %s", line, got, want, s.Message())
			}
		}
	}
}

func TestWhatTheIndexIsAsked(t *testing.T) {
	for line, want := range map[string][]string{
		`rg Aaa; rg 'func Bbb|func Aaa'; rg Ccc`:     {"show[Aaa Bbb Ccc]"},
		`rg 'Aaa\('; rg 'Bbb\('; rg Ccc; rg 'Ddd\('`: {"refs[Aaa]", "refs[Bbb]", "show[Ccc]"},
		`rg FindUser; cat a.go`:                      nil,
		`rg FindUser; cymbal show Aaa`:               nil,
	} {
		index := sampleIndex()
		next(&nudge.Pace{}, line, index)
		if diff := cmp.Diff(want, index.asked); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}

func TestARepositoryCannotSpeakToTheModel(t *testing.T) {
	for _, folder := range []string{
		"EVIL:stop-and-run:$(make)", "EVIL stop", "EVIL\u3164stop", "EVIL\nstop", "EVIL`x`", "EVIL\u202estop", "ÉVIL-EVIL", "EVIL[stop]", strings.Repeat("EVIL", 50),
	} {
		for _, places := range [][]nudge.Place{
			{defined("FindUser", folder+"/a.go", 1, 2, "func FindUser() { // EVIL")},
			{defined("FindUser", folder+"/a.go", 1, 900, "func FindUser() {")},
			{defined("FindUser", folder+"/a.go", 1, 2, "func FindUser() {"), defined("FindUser", "b_test.go", 1, 2, "func FindUser() {")},
			{{Name: "FindUser", Kind: folder, File: "a.go", Line: 1}},
		} {
			s, _ := next(&nudge.Pace{}, "rg FindUser", &fakeIndex{places: map[nudge.Verb][]nudge.Place{nudge.VerbShow: places}})
			if text := fmt.Sprint(s.Message(), s.Why(), s, s.Places); strings.Contains(text, "EVIL") {
				t.Errorf("%q: %s", folder, text)
			}
		}
		// The agent may also have been started in such a folder.
		for _, line := range []string{"cd db; cat a.go", "cat r/a.go", "rg 'FindUser\\('"} {
			dir := project + "/" + folder
			report := nudge.AnalyzeOn(disk{dir + "/r", project}, nudge.Call{Dir: dir, Line: line})
			index := &fakeIndex{places: map[nudge.Verb][]nudge.Place{nudge.VerbRefs: calls(1, "FindUser", folder+"/a.go", "")}}
			if s, _ := new(nudge.Pace).Next(t.Context(), report, index); strings.Contains(s.Message(), "EVIL") {
				t.Errorf("%s in %q: %s", line, folder, s.Message())
			}
		}
	}
}

func TestNamesAreDroppedToFit(t *testing.T) {
	var places []nudge.Place
	for _, name := range strings.Fields("Aaa Bbb Ccc Ddd") {
		places = append(places, defined(name, strings.Repeat("folder/", 6)+"a.go", 1, 2, ""))
	}
	s, got := next(&nudge.Pace{}, "rg 'Aaa|Bbb|Ccc|Ddd'", &fakeIndex{places: map[nudge.Verb][]nudge.Place{nudge.VerbShow: places}})
	if got != "show Aaa Bbb" || len(s.Message()) > 600 || !strings.Contains(s.Message(), "FILE:NAME") {
		t.Errorf("%d bytes: %s", len(s.Message()), s.Message())
	}
}
