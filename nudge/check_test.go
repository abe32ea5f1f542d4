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

// A fakeIndex has places for each verb, and logs its questions.
type fakeIndex struct {
	places map[nudge.Verb][]nudge.Place
	err    error
	only   string // if set, no other folder has an index
	asked  []string
}

func (i *fakeIndex) Lookup(_ context.Context, dir string, verb nudge.Verb, operands []string) ([]nudge.Place, error) {
	i.asked = append(i.asked, fmt.Sprint(verb, operands))
	if i.only != "" && dir != i.only {
		return nil, errors.New("no index")
	}
	return slices.DeleteFunc(slices.Clone(i.places[verb]), func(p nudge.Place) bool {
		return !slices.Contains(operands, p.Name) && !slices.Contains(operands, p.File)
	}), i.err
}

func definitions(places ...nudge.Place) *fakeIndex {
	return &fakeIndex{places: map[nudge.Verb][]nudge.Place{nudge.VerbShow: places}}
}

// knowing adds a short function of each name.
func (i *fakeIndex) knowing(names string) *fakeIndex {
	for name := range strings.FieldsSeq(names) {
		i.places[nudge.VerbShow] = append(i.places[nudge.VerbShow], defined(name, "a.go", 1, 2, "func "+name+"() {"))
	}
	return i
}

// outline returns n symbols of a file, each of some lines. Their names differ if the format has a verb.
func outline(file, format string, n, lines int) (places []nudge.Place) {
	for i := range n {
		places = append(places, defined(strings.Replace(format, "%d", fmt.Sprint(i), 1), file, 2+i*lines, 1+(i+1)*lines, "function"))
	}
	return places
}

func defined(name, file string, first, last int, text string) nudge.Place {
	kind, _, _ := strings.Cut(text, " ")
	return nudge.Place{Name: name, Kind: kind, File: file, Line: first, EndLine: last, Text: text}
}

func implementers(n int, name, file, text string) []nudge.Place {
	return slices.Repeat([]nudge.Place{{Name: name, Kind: "implementer", File: file, Line: 1, Text: text}}, n)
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
			{Name: "WideTable", File: "wide.py", Line: 1, EndLine: 143, Bytes: 44_000}, {Name: "OneLine", File: "wide.py", Line: 150, EndLine: 150, Bytes: 44_000},
			defined("Command", "context.py", 101, 290, "class Command:"),
			defined("Widget", "widget.py", 1, 90, "class Widget:"),
			defined("session", "session.go", 1, 2, "type session struct {"),
			defined("MAX_SIZE", "max.go", 3, 3, "const MAX_SIZE = 3"),
			defined("Context", "context.py", 1, 300, "class Context:"),
			defined("Table", "table.go", 1, 300, "type Table struct {"),
			defined("Half", "half.go", 1, 100, "func Half() {"), defined("Half", "other.go", 1, 100, "func Half() {"),
			defined("Jar", "Jar.java", 1, 30, "class Jar {"), {Name: "Jar", Kind: "constructor", File: "Jar.java", Line: 2, EndLine: 3},
			defined("Jar", "Lid.java", 5, 6, "method Jar() {"), defined("CompactRange", "db_test.cc", 1, 2, "function CompactRange() {"),
			defined("convert", "core.py", 1, 2, ""), defined("convert", "types.py", 1, 2, ""), defined("convert", "types.py", 3, 4, ""),
			defined("convert", "types.py", 5, 6, ""), defined("convert", "types.py", 7, 8, ""),
			defined("KeyMayMatch", "a.cc", 1, 2, ""), defined("KeyMayMatch", "b.cc", 1, 2, ""),
			defined("InHeader", "a.h", 1, 2, ""), defined("BuildTable", "a.cc", 1, 2, ""),
			defined("Marshal", "api.pb.go", 1, 2, "func Marshal() {"),
			{Name: "Bundle", File: "out/a.js", Line: 1, EndLine: 2, Ignored: true},
			{Name: "Moved", File: "a.go", Line: 1, EndLine: 2, Stale: true},
			{Name: "Twice", File: "a.go", Line: 1, EndLine: 2, Stale: true}, {Name: "Twice", File: "b.go", Line: 1, EndLine: 2},
			defined("Deploy", "ci.yaml", 1, 9, "Deploy:"),
			{Name: "conn_state", Kind: "struct", File: "net/pool.h", Line: 3, EndLine: 3, Text: "struct conn_state;", Stub: true},
			defined("conn_state", "src/conn.h", 5, 9, "struct conn_state {"),
			defined("Cache", "cache.rs", 1, 3, "struct Cache {"),
			defined("Cache", "cache.rs", 5, 9, "impl Cache {"),
			defined("Serve", "a/1.go", 1, 2, "func (One) Serve() {"), defined("Serve", "a/2.go", 1, 2, "func (Two) Serve() {"),
			defined("Serve", "b/3.go", 1, 2, "func (Three) Serve() {"), defined("Serve", "b/4.go", 1, 2, "func (Four) Serve() {"),
			defined("Serve", "b/5.go", 1, 2, "func (Five) Serve() {"), defined("Serve", "b/6.go", 1, 2, "func (Six) Serve() {"),
		},
		nudge.VerbImpls: slices.Concat(
			implementers(1, "Reader", "web/r.ts", "class R implements Reader {"), implementers(51, "Node", "a.ts", ""),
			implementers(2, "Base", "web/a.ts", ""), implementers(1, "Base", "db/a.ts", ""), implementers(1, "Env", "env.cc", ""),
		),
		nudge.VerbOutline: slices.Concat(
			outline("a.go", "F%d", 30, 30), outline("db/a.go", "F%d", 30, 30), outline("lib/a.go", "F%d", 30, 30), outline("context.py", "m%d", 20, 14),
			outline("macros.cc", "helper%d", 30, 20), outline("macros.cc", "TEST", 38, 7), outline("a.test.ts", "helper%d", 3, 10),
			outline("one.go", "main", 1, 990), outline("dense.go", "F%d", 500, 2), outline("huge.go", "closure%d", 30, 30),
			outline("a.h", "F%d", 30, 30), []nudge.Place{defined("Suite", "a_test.rb", 1, 999, "class Suite")}, outline("a_test.rb", "helper%d", 3, 5),
			outline("consts.go", "C%d", 500, 1),
		),
	}}
}

func TestCommandsAnswerTheSearch(t *testing.T) {
	for _, tt := range []struct{ line, want, says string }{
		{`rg FindUser`, "show FindUser", "FindUser is defined at db/user.go:5-9. `cymbal show FindUser` prints that definition."},
		{`rg FindUser web`, "show FindUser", ""},
		{`rg 'func FindUser' web`, "not-in-index", ""},
		{`rg 'class FindUser'`, "not-in-index", ""},
		{`rg 'FindUser|Nope|MAX_SIZE'`, "show FindUser MAX_SIZE", "db/user.go:5-9; MAX_SIZE is defined at max.go:3-3."},
		{`rg 'API_KEY|FindUser'`, "show FindUser", ""},
		{`rg Nope; rg 'Never\('; rg FindUser`, "show FindUser", ""},
		{`rg Nope`, "not-in-index", ""},
		{`rg session`, "show session", ""},
		{`rg Deploy`, "not-in-index", ""},
		{`rg Marshal`, "not-in-index", ""},
		{`rg Bundle`, "not-in-index", ""},
		{`rg Twice`, "not-in-index", ""},
		{`fd session`, "show session", ""},
		{`fd FindUser`, "not-in-index", ""},

		// Namesakes.
		{`rg 'func \(s \*Store\) Rewind'`, "show db/store.go:Rewind", "Rewind has 3 definitions, among them db/store.go:10-20."},
		{`rg 'func \(.*fakeStore\) Rewind'`, "show db/fake_test.go:Rewind", ""},
		{`rg Rewind`, "show db/store.go:Rewind web/player.ts:Rewind", "prints those definitions"},
		{`rg Close`, "show db/conn.go:10-12 db/conn.go:30-35", "Close has 2 definitions, at db/conn.go:10-12, db/conn.go:30-35."},
		{`rg Half`, "not-in-index", ""},
		{`rg 'def convert'`, "outline types.py", "convert has 5 definitions. `cymbal outline types.py` lists the 4 there"},
		{`rg 'class Jar'`, "show Jar.java:1-30", "Jar is defined at"},
		{`rg CompactRange`, "not-in-index", ""},
		{`rg KeyMayMatch`, "not-in-index", ""},
		{`rg InHeader`, "not-in-index", ""},
		{`rg BuildTable`, "show BuildTable", ""},
		{`rg Jar`, "show Jar.java:1-30 Lid.java:Jar", "Jar has 2 definitions"},
		{`rg Rewind -g '/web/**'`, "show web/player.ts:Rewind", ""},
		{`rg 'func Load' -g '/x.go*'`, "not-in-index", ""},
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
		{`rg Serve a`, "show a/1.go:Serve a/2.go:Serve", "Serve has 6 definitions, among them a/1.go:1-2, a/2.go:1-2."},
		{`rg 'func \(Six\) Serve'`, "show b/6.go:Serve", ""},

		// Long definitions.
		{`rg 'class Widget'`, "show widget.py:1-90", ""},
		{`rg 'func Huge'`, "show huge.go:100-179", "Huge is defined at huge.go:100-900. `cymbal show huge.go:100-179` prints the first 80 of its 801 lines"},
		{`rg 'class Context'`, "outline context.py", "Context is defined at context.py:1-300. `cymbal outline context.py` lists the definitions inside it"},
		{`rg WideTable`, "show wide.py:1-13", "prints the first 13 of its 143 lines"},
		{`rg OneLine`, "too-large", ""},
		{`rg 'type Table'`, "show table.go:1-80", ""},
		{`rg 'Widget|Half' -g '!other.go'`, "show widget.py:1-90", "half.go:1-100. `cymbal show widget.py:1-90` prints only Widget"},
		{`rg 'Huge|FindUser'`, "show FindUser", "Huge is defined at huge.go:100-900"},

		// Uses.
		{`rg 'FindUser\('`, "lists-uses", ""},
		{`rg 'from shop import'`, "lists-uses", ""},
		{`rg 'implements Reader'`, "impls Reader", "the index knows 1, and can miss some"},
		{`rg 'extends Reader'`, "not-in-index", ""},
		{`rg ': public Env'`, "not-in-index", ""},
		{`rg 'implements Node'`, "not-in-index", ""},
		{`rg 'extends Base' web`, "not-in-index", ""},

		// Outlines.
		{`grep ^func a.go`, "outline a.go", "lists that file's definitions"},
		{`grep ^func excluded.go`, "no-outline", ""},
		{`cat dense.go`, "outline dense.go", ""},
		{`cat excluded.go`, "NOTE", ""},
		{`cat macros.cc`, "NOTE", ""},
		{`cat a.test.ts`, "NOTE", ""},
		{`cat a.h`, "NOTE", ""},
		{`cat a_test.rb`, "NOTE", ""},
		{`cat one.go`, "NOTE", ""},
		{`cat consts.go`, "NOTE", ""},
		{`git mv a.go b.go; cat a.go`, "NOTE", ""},
	} {
		p := primed()
		note, got := next(p, tt.line, sampleIndex())
		if got != tt.want || !strings.Contains(note.Text, tt.says) || strings.Contains(note.Text, " If ") {
			t.Errorf("%s: got %q, want %q, in: %s", tt.line, got, tt.want, note.Text)
		}
		if _, after := next(p, "rg Another", nil); note.Text == "" && after == "backing-off" {
			t.Errorf("%s: silence counted as an ignored note", tt.line)
		}
	}
}

func TestAnAnswerThatMayMisleadIsNotOffered(t *testing.T) {
	for line, spoil := range map[string]func([]nudge.Place) []nudge.Place{
		"cat a.go":               func(p []nudge.Place) []nudge.Place { p[0].Ignored = true; return p },
		"rg 'implements Reader'": func(p []nudge.Place) []nudge.Place { p[0].Stale = true; return p },
		// With this many namesakes, the index has left some out.
		"rg FindUser db": func(p []nudge.Place) []nudge.Place {
			return append(p, slices.Repeat([]nudge.Place{defined("FindUser", "web/a.ts", 1, 2, "")}, nudge.MaxPlaces)...)
		},
	} {
		index := sampleIndex()
		before, _ := next(primed(), line, index)
		verb := before.Suggestion.Verb
		index.places[verb] = spoil(index.places[verb])
		if after, _ := next(primed(), line, index); after.Suggestion.Verb != "" {
			t.Errorf("%s: %s", line, after.Text)
		}
	}
}

func TestNoRangeIsStatedThatMayBeWrong(t *testing.T) {
	for _, line := range []string{"rg Moved", "sed -i s/a/b/ db/user.go && rg FindUser", "rg FindUser; make"} {
		if note, _ := next(primed(), line, sampleIndex()); !strings.Contains(note.Text, " If ") || strings.Contains(note.Text, ".go:") {
			t.Errorf("%s: %s", line, note.Text)
		}
	}
}

func TestANestedRepositoryIsAnsweredByTheIndexThatHasIt(t *testing.T) {
	for _, tt := range []struct{ indexed, line, want string }{
		{"/w", "rg FindUser db", "cymbal show FindUser"},
		{"/w", "rg Nope db", ""},
		{"/w", "cat lib/a.go", "cymbal outline lib/a.go"},
		{"/w/lib", "cat lib/a.go", "cd /w/lib && cymbal outline a.go"},
		{"/w", "cd db; rg FindUser", "cd /w/db && cymbal show FindUser"},
		{"/w", "rg FindUser .worktrees/x", "cd /w/.worktrees/x && cymbal show FindUser"},
	} {
		index := sampleIndex()
		index.only = tt.indexed
		report := nudge.AnalyzeOn(disk{"/w/db", "/w/lib", "/w/.worktrees/x", "/w"}, nudge.Call{Dir: "/w", Line: tt.line})
		if note, reason := primed().Next(t.Context(), report, index); note.Suggestion.String() != tt.want {
			t.Errorf("%s, with an index of %s: got %q (%s), want %q", tt.line, tt.indexed, note.Suggestion, reason, tt.want)
		}
	}
}

func TestALongDefinitionIsPlacedFromWhereTheAgentStands(t *testing.T) {
	index := &fakeIndex{places: map[nudge.Verb][]nudge.Place{nudge.VerbShow: {defined("Huge", "db/huge.go", 1, 900, "func Huge() {")}}}
	for dir, want := range map[string]string{
		project:          "db/huge.go",
		project + "/db":  "huge.go",
		project + "/web": project + "/db/huge.go",
		"/home/other":    "db/huge.go",
	} {
		report := nudge.AnalyzeOn(disk{project}, nudge.Call{Dir: dir, Line: "rg 'func Huge' " + project})
		if note, reason := primed().Next(t.Context(), report, index); !strings.Contains(note.Text, "show "+want+":1-80`") {
			t.Errorf("in %s: want %s, got %q (%s)", dir, want, note.Text, reason)
		}
	}
}

func TestUnconfirmedNames(t *testing.T) {
	for line, want := range map[string]string{
		`rg FindUser`:                  "show FindUser",
		`rg 'FindUser\('`:              "lists-uses",
		`rg 'def save|def find_user'`:  "show find_user",
		`rg 'implements Reader'`:       "unconfirmed",
		`rg authenticate; rg FindUser`: "show FindUser",
		`rg authenticate`:              "unconfirmed",
		`find . -name page.tsx`:        "unconfirmed",
		`find . -name UserRepo.go`:     "unconfirmed",
		`rg MAX_SIZE`:                  "doubtful",
		`grep ^func a.go`:              "outline a.go",
		`cat a.go`:                     "NOTE",
	} {
		for _, index := range []nudge.Index{nil, &fakeIndex{err: errors.New("no index")}} {
			note, got := next(primed(), line, index)
			if s := note.Suggestion; got != want || s.Names != nil && !strings.Contains(note.Text, " If "+s.Names[0]) {
				t.Errorf("%s: got %q, want %q, in: %s", line, got, want, note.Text)
			}
		}
	}
}

func TestWhatTheIndexIsAsked(t *testing.T) {
	for line, want := range map[string][]string{
		`rg Aaa; rg 'func Bbb|func Aaa'`:              {"show[Aaa]", "show[Bbb Aaa]"},
		`rg Aaa; rg Bbb; rg Ccc; rg Ddd; rg FindUser`: {"show[Aaa]", "show[Bbb]", "show[Ccc]", "show[Ddd]"},
		`rg FindUser; cat a.go`:                       {"outline[a.go]"},
		`rg 'FindUser\('; head a.go`:                  nil,
		`rg FindUser; cymbal show Aaa`:                nil,
	} {
		index := sampleIndex()
		next(primed(), line, index)
		if diff := cmp.Diff(want, index.asked); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}

func TestAnIndexThatFailedIsNotAskedAgain(t *testing.T) {
	index := &fakeIndex{err: errors.New("too slow")}
	if _, got := next(primed(), "rg authenticate; rg MAX_SIZE; rg FindUser", index); got != "show FindUser" || len(index.asked) != 1 {
		t.Errorf("got %q after asking %v", got, index.asked)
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
			{defined("FindUser", "a.go", 1, 2, "func FindUser() {"), defined("FindUser", folder+"/a.go", 1, 2, "func FindUser() {")},
			{{Name: "FindUser", Kind: folder, File: "a.go", Line: 1}},
		} {
			note, _ := next(primed(), "rg FindUser", definitions(places...))
			if text := fmt.Sprintf("%#v", note); strings.Contains(text, "EVIL") {
				t.Errorf("%q: %s", folder, text)
			}
		}
		// The agent may also have been started in such a folder.
		for _, line := range []string{"cd db; cat a.go", "cat r/a.go", "rg FindUser r"} {
			dir := project + "/" + folder
			report := nudge.AnalyzeOn(disk{dir + "/r", project}, nudge.Call{Dir: dir, Line: line})
			index := sampleIndex()
			index.places[nudge.VerbOutline] = append(index.places[nudge.VerbOutline], outline(folder+"/db/a.go", "F%d", 30, 30)...)
			if note, _ := primed().Next(t.Context(), report, index); strings.Contains(note.Text, "EVIL") {
				t.Errorf("%s in %q: %s", line, folder, note.Text)
			}
		}
	}
}

func TestNamesAreDroppedToFit(t *testing.T) {
	var places []nudge.Place
	for _, name := range strings.Fields("Aaa Bbb Ccc Ddd") {
		places = append(places, defined(name, strings.Repeat("folder/", 6)+"a.go", 1, 2, ""))
	}
	note, got := next(primed(), "rg 'Aaa|Bbb|Ccc|Ddd'", definitions(places...))
	if got != "show Aaa Bbb Ccc" || len(note.Text) > 800 {
		t.Errorf("%d bytes: %s", len(note.Text), note.Text)
	}
}
