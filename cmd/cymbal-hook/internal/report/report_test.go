package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/cmd/cymbal-hook/internal/transcripts"
	"github.com/cymbal-hook/cymbal-hook/nudge"
	"github.com/cymbal-hook/cymbal-hook/remind"
)

type object = map[string]any

// A diary writes a session as Claude Code would, with the short call ids of a local model.
type diary struct {
	session, agent, dir string
	day                 int // of January 2026
	calls               int
	lines               []string
}

func newDiary(session string) *diary { return &diary{session: session, dir: "/p", day: 10} }

func january(day int) time.Time { return time.Date(2026, 1, day, 0, 0, 0, 0, time.UTC) }

func (d *diary) add(kind, key string, value any) *diary {
	line, _ := json.Marshal(object{
		"type": kind, key: value, "uuid": fmt.Sprint(d.session, len(d.lines)), "timestamp": january(d.day),
		"sessionId": d.session, "agentId": d.agent, "cwd": d.dir,
	})
	d.lines = append(d.lines, string(line))
	return d
}

func (d *diary) use(tool string, input object, output string, isError bool) *diary {
	d.calls++
	id := fmt.Sprint("call_", d.calls)
	d.add("assistant", "message", object{"content": []object{{"type": "tool_use", "id": id, "name": tool, "input": input}}})
	return d.add("user", "message", object{"content": []object{{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": isError}}})
}

func (d *diary) run(line string, bytes int) *diary {
	return d.use("Bash", object{"command": line}, strings.Repeat("x", bytes), false)
}

func (d *diary) fail(line, output string) *diary {
	return d.use("Bash", object{"command": line}, output, true)
}

func (d *diary) hear(text string) *diary {
	return d.add("attachment", "attachment", object{"type": "hook_additional_context", "content": []string{text}})
}

func (d *diary) note() *diary { return d.hear(noteText()) }

func noteText() string {
	s, _ := nudge.Command("rg FindUser")
	return s.Message()
}

func save(t testing.TB, diaries ...*diary) (files []transcripts.File) {
	dir := t.TempDir()
	for i, d := range diaries {
		path, text := filepath.Join(dir, fmt.Sprint(i)), strings.Join(d.lines, "\n")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		files = append(files, transcripts.File{Path: path, Size: int64(len(text)), Modified: january(d.day)})
	}
	return files
}

func check[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestKinds(t *testing.T) {
	one := Amount{1, 101}
	for line, want := range map[string]Kinds{
		"cat a.go":                          {WholeReads: one},
		"cat /elsewhere/vendor/a.go":        {WholeReads: one},
		"nl a.go | sed -n '1,9p;20,29p'":    {RangedReads: one},
		"tail a.go":                         {RangedReads: one},
		"rg 'not a symbol' docs":            {Searches: one},
		"cymbal show A | head":              {Cymbal: one},
		"cat README.md":                     {Other: one},
		"cat a.go | wc -l":                  {Other: one},
		"go test ./... | grep FAIL":         {Other: one},
		"echo 'cat a.go":                    {Other: one},
		"cd db && cat a.go b.go":            {WholeReads: Amount{2, 101}},
		"rg A; head a.go; cat README.md":    {Searches: Amount{1, 34}, RangedReads: Amount{1, 34}, Other: Amount{1, 33}},
		"cymbal search A || rg -n FindUser": {Cymbal: Amount{1, 51}, Searches: Amount{1, 50}},
	} {
		check(t, line, want, Build(save(t, newDiary("s").run(line, 101)), Options{}).Kinds)
	}

	d := newDiary("s").use("Read", object{"file_path": "/p/a.go"}, "1", false).
		use("Read", object{"file_path": "/p/a.go", "offset": 5}, "22", false).
		use("Read", object{"file_path": "/p/gone.go"}, "4444", true).
		use("Glob", object{"pattern": "*"}, "88888888", false).
		use("Edit", object{"file_path": "/p/a.go"}, "", false).
		run("cd db; cat b.go c.go", 20)
	r := Build(save(t, d), Options{})
	check(t, "the host's tools", Kinds{Amount{3, 21}, Amount{1, 2}, Amount{1, 8}, Amount{}, Amount{2, 4}}, r.Kinds)
	check(t, "totals", []int64{6, 35, 20, 8}, []int64{int64(r.Calls), r.Bytes, r.SharedBytes, r.EstimatedTokens})
	if filepath.Separator == '/' {
		check(t, "files", []File{{"/p/db/b.go", "p/db/b.go", 1, 1, 10}, {"/p/db/c.go", "p/db/c.go", 1, 1, 10}, {"/p/a.go", "p/a.go", 2, 1, 3}}, r.Files)
	}
}

func TestWhatFollowsANote(t *testing.T) {
	const query, denial = "cymbal show A", "This command requires approval"
	noted := func(idle int) *diary {
		d := newDiary("s").note()
		for range idle {
			d.run("ls", 1)
		}
		return d
	}
	piped := func(output string) *diary {
		return noted(0).use("Bash", object{"command": query + " 2>&1 | head"}, output, false)
	}
	subagent := noted(0)
	subagent.agent = "sub"
	tests := map[string]struct {
		d       *diary
		notes   [3]int // worked, denied, failed
		queries Queries
	}{
		"the fifth call":     {noted(4).run(query, 1), [3]int{1, 0, 0}, Queries{Worked: 1}},
		"the sixth call":     {noted(5).run(query, 1), [3]int{}, Queries{Worked: 1}},
		"another agent":      {subagent.run(query, 1), [3]int{}, Queries{Worked: 1}},
		"a denial":           {noted(0).fail(query, denial), [3]int{0, 1, 0}, Queries{Denied: 1}},
		"a second try":       {noted(0).fail(query, "Exit code 1").run(query, 1).run(query, 1), [3]int{1, 0, 0}, Queries{Worked: 2, Failed: 1}},
		"no cymbal":          {noted(0).fail(query, "Exit code 127"), [3]int{0, 0, 1}, Queries{NotFound: 1}},
		"no cymbal, piped":   {piped("bash: cymbal: command not found\n"), [3]int{0, 0, 1}, Queries{NotFound: 1}},
		"an error, piped":    {piped("A: symbol not found: A\nError: no requested symbol"), [3]int{0, 0, 1}, Queries{Failed: 1}},
		"an answer, piped":   {piped("---\nsymbol: A\nError: in its source"), [3]int{1, 0, 0}, Queries{Worked: 1}},
		"a note in a result": {noted(0).use("Bash", object{"command": "cat log"}, noteText(), false), [3]int{}, Queries{}},
	}
	for name, tt := range tests {
		r := Build(save(t, tt.d), Options{})
		check(t, name, Notes{Amount{1, int64(len(noteText()))}, tt.notes[0], tt.notes[1], tt.notes[2]}, r.Notes)
		check(t, name, tt.queries, r.Queries)
	}
}

// These are cymbal v0.13.1's outputs, with an exit status of 0 or behind a pipe.
func TestAQueryThatFindsNothingDidNotWork(t *testing.T) {
	const noOutline = "No symbols found. Is the file indexed? Run 'cymbal index .'\n"
	worked, failed := Queries{Worked: 1}, Queries{Failed: 1}
	for _, tt := range []struct {
		output string
		want   Queries
	}{
		{"A: symbol not found: A\n", failed},
		{noOutline, failed},
		{"No references found for 'A'.\n\nNo references found for 'B'.\n", failed},
		{"No outgoing calls found for any of: A, B\r\n", failed},
		{"═══ A ═══\nNo implementors found for 'A'.\n\n═══ B ═══\nNo implementors found for 'B'.\n", failed},
		{"A: no results found\nB: no results found\nError: no results found for 'A B'\n", failed},
		{"A: no results found\n---\nquery: A B\n", worked},
		{"═══ A ═══\nA: symbol not found: A\n\n═══ B ═══\n---\nsymbol: B\n", worked},
		{noOutline + "FindUser\n", worked},
		{"---\nsymbol: A\n---\nNo references found for 'A'.\n", worked},
	} {
		d := newDiary("s").use("Bash", object{"command": "cymbal investigate A B"}, tt.output, false)
		check(t, tt.output, tt.want, Build(save(t, d), Options{}).Queries)
	}
}

func TestAHostsFooterIsNoAnswer(t *testing.T) {
	const miss = `No references found for 'A'.`
	for host, lines := range map[string][]string{
		"copilot": {
			`{"type":"tool.execution_start","parentId":"p","data":{"toolCallId":"a","toolName":"bash","arguments":{"command":"cymbal refs A"}}}`,
			`{"type":"tool.execution_complete","data":{"toolCallId":"a","success":true,"result":{"content":"` + miss + `\n<shellId: 0 completed with exit code 0>"}}}`,
		},
		"gemini": {
			`{"sessionId":"s","projectHash":"h"}`,
			`{"id":"m","type":"gemini","toolCalls":[{"id":"a","name":"run_shell_command","args":{"command":"cymbal refs A"},"status":"success","result":[{"functionResponse":{"id":"a","response":{"output":"<untrusted_context>\nOutput: ` + miss + `\nProcess Group PGID: 7\n</untrusted_context>"}}}]}]}`,
		},
	} {
		files := save(t, &diary{day: 1, lines: lines})
		files[0].Host = host
		check(t, host, Queries{Failed: 1}, Build(files, Options{}).Queries)
	}
}

func TestAQueryFollowsOnlyTheLastNote(t *testing.T) {
	d := newDiary("s").note().run("rg A", 1).note().run("cymbal show A", 1)
	notes := Build(save(t, d), Options{}).Notes
	check(t, "notes, and those followed", []int{2, 1}, []int{notes.Count, notes.Worked})

	d = newDiary("s").note().run("cymbal show A", 1).note().fail("cymbal show B", "Exit code 1")
	notes = Build(save(t, d), Options{}).Notes
	check(t, "each has its own query", []int{1, 1}, []int{notes.Worked, notes.Failed})
}

func TestCopiesCountOnce(t *testing.T) {
	first := newDiary("first").hear(remind.Primer()).hear("another hook's").run("rg A", 10).note()
	fork := *first
	fork.session, fork.lines = "fork", slices.Concat(first.lines, first.lines)
	for i := range fork.lines {
		fork.lines[i] = strings.Replace(fork.lines[i], `"sessionId":"first"`, `"sessionId":"fork"`, 1)
	}
	fork.run("cymbal show A", 30)
	// This one has the same call id and command as the first, but is no copy.
	other := newDiary("other").run("rg A", 1000)

	r := Build(save(t, first, &fork, other), Options{})
	check(t, "kinds", Kinds{Searches: Amount{2, 1010}, Cymbal: Amount{1, 30}}, r.Kinds)
	check(t, "copies", 2, r.Skipped.Copies)
	check(t, "primers", Amount{1, int64(len(strings.TrimSpace(remind.Primer())))}, r.Primers)
	check(t, "notes", Notes{Amount: Amount{1, int64(len(noteText()))}, Worked: 1}, r.Notes)
	check(t, "with the primer", Group{2, 2, 40, 20, Kinds{Searches: Amount{1, 10}, Cymbal: Amount{1, 30}}}, r.WithPrimer)
	check(t, "without", Group{1, 1, 1000, 1000, Kinds{Searches: Amount{1, 1000}}}, r.WithoutPrimer)
}

// Codex gives a fork's copies the time of the fork.
func TestCopyWithANewTime(t *testing.T) {
	at := func(day int) *diary {
		d := newDiary("s")
		d.day = day
		d.lines = []string{fmt.Sprintf(`{"timestamp":%q,"type":"response_item","payload":`+
			`{"type":"function_call_output","call_id":"call_0123456789abcdefghijklmn","output":"ok"}}`, january(day).Format(time.RFC3339))}
		return d
	}
	check(t, "bytes", 2, Build(save(t, at(1), at(2)), Options{}).Bytes)
}

func TestNoteWithoutPrimerIsInNeitherGroup(t *testing.T) {
	r := Build(save(t, newDiary("s").note().run("ls", 1)), Options{})
	check(t, "sessions", []int{1, 0, 0}, []int{r.Sessions, r.WithPrimer.Sessions, r.WithoutPrimer.Sessions})
}

func TestPeriod(t *testing.T) {
	d := newDiary("s")
	d.day = 1
	for d.hear(remind.Primer()); d.day < 5; d.day++ {
		d.run("ls", 1<<d.day)
	}
	r := Build(save(t, d), Options{Since: january(2), Until: january(4)})
	check(t, "bytes", 4+8, r.Bytes)
	check(t, "the primer counts for its session, and costs nothing", []int{1, 0}, []int{r.WithPrimer.Sessions, r.Primers.Count})
	check(t, "an older file isn't opened", 0, Build(save(t, d), Options{Since: january(6)}).Transcripts)
	check(t, "another host", 0, Build(save(t, d), Options{Hosts: []string{"codex"}}).Transcripts)
}

func TestRepositoryTakesInItsWorktrees(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range map[string]string{
		"shop/.git/worktrees/w/commondir": "../..\n", "linked/.git": "gitdir: ../shop/.git/worktrees/w\n", "shop2/.git/HEAD": "",
	} {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
	d := newDiary("s")
	for i, folder := range []string{"shop", "linked", "shop2", "."} {
		d.dir = filepath.Join(dir, folder)
		d.run("cat db/a.go", 1<<i)
	}
	r := Build(save(t, d), Options{Repository: filepath.Join(dir, "linked")})
	check(t, "files", []File{{filepath.Join(dir, "shop/db/a.go"), filepath.FromSlash("shop/db/a.go"), 2, 2, 3}}, r.Files)
}

func BenchmarkBuild(b *testing.B) {
	d := newDiary("s")
	source := strings.Repeat("\tif err := load(\"name\"); err != nil {\n", 200)
	for range 1000 {
		d.use("Read", object{"file_path": "/p/a.go"}, source, false).run("cd db && rg -n 'func FindUser' | head", 600)
	}
	files := save(b, d)
	b.SetBytes(files[0].Size)
	for b.Loop() {
		Build(files, Options{})
	}
}
