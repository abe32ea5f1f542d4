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
		files = append(files, transcripts.File{Path: path, Modified: january(d.day)})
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
		"sed -n 1,2000p a.go":               {RangedReads: one},
		"cymbal show a.go:10-400":           {Cymbal: one},
		"echo ==; cat a.go | head -9; echo": {RangedReads: one},
		"ls | xargs grep A":                 {Searches: one},
		"git -C db grep A | sort":           {Searches: one},
		"make >log; cat a.go":               {WholeReads: one},
		"git grep A; git log":               {Searches: Amount{1, 50}, Other: Amount{1, 51}},
		"rg A; go test | rg FAIL":           {Searches: Amount{1, 50}, Other: Amount{1, 51}},
		"tail a.go":                         {RangedReads: one},
		"rg 'not a symbol' docs":            {Searches: one},
		"cymbal show A | head":              {Cymbal: one},
		"cat README.md":                     {Other: one},
		"cat a.go | wc -l":                  {Other: one},
		"go test ./... | grep FAIL":         {Other: one},
		"echo 'cat a.go":                    {Other: one},
		"cd db && cat a.go b.go":            {WholeReads: Amount{2, 101}},
		"rg A; head a.go; cat README.md":    {Searches: Amount{1, 33}, RangedReads: Amount{1, 34}, Other: Amount{1, 34}},
		"cymbal search A || rg -n FindUser": {Cymbal: Amount{1, 50}, Searches: Amount{1, 51}},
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
	check(t, "totals", []int64{6, 35, 20, 15}, []int64{int64(r.Calls), r.Bytes, r.SharedBytes, r.EstimatedTokens})
	if filepath.Separator == '/' {
		check(t, "files", []*File{{"/p/db/b.go", "p/db/b.go", 1, 1, 10}, {"/p/db/c.go", "p/db/c.go", 1, 1, 10}, {"/p/a.go", "p/a.go", 2, 1, 3}}, r.Files)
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
		{"== A\n\n" + noOutline + "done\n", failed},
		{"Building index for /r ...\nA: symbol not found: A\nError: no requested symbol or file resolved", failed},
		{"A: opening database: unable to open database file\n", failed},
		{"---\nError: unknown flag: --bad\n", failed},
		{"== A\n\n/bin/bash: line 1: cymbal: command not found", Queries{NotFound: 1}},
		{"timeout: failed to run command ‘cymbal’: No such file or directory", Queries{NotFound: 1}},
		{"cymbal: The term 'cymbal' is not recognized as a name of a cmdlet", Queries{NotFound: 1}},
		{"FindUser\n", worked},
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

func TestARepeatedCallDoesNotCloseTheWindow(t *testing.T) {
	d := newDiary("s").note().run("ls", 1)
	d.lines = append(d.lines, slices.Repeat(d.lines[1:], windowSize)...)
	check(t, "followed", 1, Build(save(t, d.run("cymbal show A", 1)), Options{}).Notes.Worked)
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
	check(t, "with the primer", Group{2, 2, 40, 20, 17, Kinds{Searches: Amount{1, 10}, Cymbal: Amount{1, 30}}}, r.WithPrimer)
	check(t, "without", Group{1, 1, 1000, 1000, 454, Kinds{Searches: Amount{1, 1000}}}, r.WithoutPrimer)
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
	check(t, "files", []*File{{filepath.Join(dir, "shop/db/a.go"), filepath.FromSlash("shop/db/a.go"), 2, 2, 3}}, r.Files)
}

func TestAReadHasOnlyTheLinesThatItAskedFor(t *testing.T) {
	output := strings.Repeat("123456789\n", 99) + "1234567890"
	for line, want := range map[string]Kinds{
		"head -1 a.go; go test ./...":                 {RangedReads: Amount{1, 10}, Other: Amount{1, 990}},
		"if grep -q Foo a.go; then go test ./...; fi": {Searches: Amount{1, 10}, Other: Amount{1, 990}},
		"cat a.go; head a.go":                         {WholeReads: Amount{1, 900}, RangedReads: Amount{1, 100}},
		"head a.go; cymbal show a.go:20-40":           {RangedReads: Amount{1, 100}, Cymbal: Amount{1, 900}},
		"sed -n '11,20p;31,40p' a.go; rg A; make":     {RangedReads: Amount{1, 200}, Searches: Amount{1, 400}, Other: Amount{1, 400}},
	} {
		r := Build(save(t, newDiary("s").use("Bash", object{"command": line}, output, false)), Options{})
		check(t, line, want, r.Kinds)
		check(t, line+": shared", 1000, r.SharedBytes)
	}
}

func TestAToolsOwnLimitIsAWholeRead(t *testing.T) {
	gemini := &diary{day: 1, lines: []string{encode(object{"id": "1", "type": "gemini", "toolCalls": []object{{
		"id": "c", "name": "read_file", "args": object{"file_path": "a.go"},
		"result": []object{{"functionResponse": object{"response": object{"output": strings.Repeat("x", 381)}}}},
	}}})}}
	r := Build(save(t, gemini), Options{})
	check(t, "Gemini's", Kinds{WholeReads: Amount{1, 381}}, r.Kinds)
	check(t, "its estimate", 100, r.Tokens.Estimated)
	claude := newDiary("s").use("Read", object{"file_path": "/p/a.go", "limit": 2500}, "x", false)
	check(t, "a range past 2,000 lines", Kinds{RangedReads: Amount{1, 1}}, Build(save(t, claude), Options{}).Kinds)
}

func TestASlowQueryCountsOnceAndFollowsItsNote(t *testing.T) {
	d := codexDiary(10, object{"id": "s"}).add("response_item", "payload", object{"type": "message", "role": "developer", "content": []string{noteText()}}).
		exec("a", "exec_command", `{"cmd":"cymbal show A"}`, "Process running with session ID 41\nOutput:\n---\nsymbol: A\n").
		add("response_item", "payload", object{"type": "message", "id": "2", "role": "developer", "content": []string{noteText()}}).
		exec("b", "write_stdin", `{"session_id":41}`, "Process exited with code 0\nOutput:\n").
		exec("c", "exec_command", `{"cmd":"cymbal show B"}`, "Process exited with code 1\nOutput:\n")
	r := Build(save(t, d), Options{})
	check(t, "queries", Queries{Worked: 1, Failed: 1}, r.Queries)
	check(t, "notes", []int{2, 1, 1}, []int{r.Notes.Count, r.Notes.Worked, r.Notes.Failed})
}

func TestWhatTheHookActsOn(t *testing.T) {
	d := newDiary("s").run("make", remind.Budget).run("make", remind.LongRead+1).
		run("cat a.go", remind.LongRead).run("cat a.go b.go", remind.LongRead+2)
	r := Build(save(t, d), Options{})
	check(t, "over the budget, and long reads", []Amount{{3, 3*remind.LongRead + 3}, {1, remind.LongRead + 2}}, []Amount{r.OverBudget, r.LongReads})
}

func (d *diary) respond(id string, fresh, cached, output int) *diary {
	return d.add("assistant", "message", object{"id": id, "usage": object{"input_tokens": fresh, "cache_read_input_tokens": cached, "output_tokens": output}})
}

func TestTokens(t *testing.T) {
	const id = "msg_0123456789abcdefghijklmn"
	// A response is written again for each of its blocks, and a fork copies it.
	a := newDiary("a").respond(id, 10, 100, 1).respond(id, 10, 100, 7).respond("msg_1", 20, 30, 3).run("ls", 1)
	fork := newDiary("fork").respond(id, 10, 100, 1).respond("msg_1", 300, 0, 0)
	r := Build(save(t, a, fork, newDiary("uncounted").run("ls", 2201)), Options{})
	check(t, "tokens", Tokens{transcripts.Tokens{Fresh: 330, Cached: 130, Output: 10}, (170 + 300) / 2, (110 + 300) / 2, 1, 1000}, r.Tokens)
}

func TestWeeks(t *testing.T) {
	on := func(day int, d *diary) *diary { d.day = day; return d }
	long := on(15, on(8, newDiary("long")).respond("a", 10, 0, 0).run("ls", 100)).respond("b", 30, 0, 0).run("ls", 10)
	primed := on(14, newDiary("primed")).hear(remind.Primer()).run("ls", 20)
	var got []string
	for _, w := range Build(save(t, long, primed, on(22, newDiary("idle")).respond("c", 1, 0, 0)), Options{}).Weeks {
		got = append(got, fmt.Sprint(w.Start.Format("Mon 2 15:04 "), w.Sessions, w.WithPrimer.Sessions, w.Bytes, w.Tokens.MedianTotal))
	}
	check(t, "weeks", []string{"Mon 5 00:00 1 0 100 10", "Mon 12 00:00 2 1 30 30"}, got)
}

// codexDiary starts a session of Codex's. It and its steps are all dated day.
func codexDiary(day int, meta object) *diary {
	return (&diary{day: day}).add("session_meta", "payload", meta)
}

func (d *diary) exec(id, tool, arguments, output string) *diary {
	id = "call_0123456789abcdefghijklmn" + id
	d.add("response_item", "payload", object{"type": "function_call", "name": tool, "call_id": id, "arguments": arguments})
	return d.add("response_item", "payload", object{"type": "function_call_output", "call_id": id, "output": output})
}

func (d *diary) total(total, last int) *diary {
	return d.add("event_msg", "payload", object{"type": "token_count", "info": object{
		"total_token_usage": object{"input_tokens": total}, "last_token_usage": object{"input_tokens": last},
	}})
}

func TestAForkLeavesItsParentsCallsInTheirWeek(t *testing.T) {
	history := func(d *diary) *diary {
		return d.add("turn_context", "payload", object{"turn_id": "t"}).exec("a", "exec_command", `{"cmd":"ls"}`, "old").total(10, 10)
	}
	for _, parentModified := range []int{2, 25} { // before the period, and after the fork
		parent := history(codexDiary(2, object{"id": "0"})) // save names its file so
		parent.day = parentModified
		fork := history(codexDiary(20, object{"id": "1", "forked_from_id": "0"})).total(10, 10).exec("b", "exec_command", `{"cmd":"ls"}`, "1").total(30, 20)
		twin := codexDiary(20, object{"id": "2"}).add("turn_context", "payload", object{"turn_id": "u"}).total(10, 10)
		r := Build(save(t, parent, fork, twin), Options{Since: january(15)})
		check(t, "bytes and tokens", []int64{1, 20 + 10}, []int64{r.Bytes, r.Tokens.Total()})
	}
}

func TestPolledOutputIsItsCommands(t *testing.T) {
	const running, done = "Process running with session ID 41\nOutput:\n", "Process exited with code 0\nOutput:\n"
	poll := `{"session_id":41,"chars":""}`
	codex := codexDiary(10, object{"id": "s"}).exec("a", "exec_command", `{"cmd":"cymbal show A"}`, running).
		exec("b", "write_stdin", poll, running).exec("c", "write_stdin", poll, done).exec("d", "write_stdin", poll, "gone")
	const started, ended = "Command running in background with ID: b1. Output is being written", "<retrieval_status>success</retrieval_status>"
	claude := newDiary("s").use("Bash", object{"command": "cymbal show A"}, started, false).use("TaskOutput", object{"task_id": "b1"}, ended, false)
	copilot := &diary{day: 10}
	for i, step := range [][3]any{
		{"bash", object{"command": "cymbal show A"}, "<command started in background with shellId: 0>"},
		{"read_bash", object{"shellId": "0"}, "done"},
	} {
		copilot.lines = append(copilot.lines, encode(object{"type": "tool.execution_start", "data": object{"toolCallId": fmt.Sprint(i), "toolName": step[0], "arguments": step[1]}}),
			encode(object{"type": "tool.execution_complete", "data": object{"toolCallId": fmt.Sprint(i), "success": true, "result": object{"content": step[2]}}}))
	}
	for d, want := range map[*diary]int{codex: 2*len(running) + len(done), claude: len(started + ended), copilot: 47 + 4} {
		r := Build(save(t, d), Options{})
		check(t, "cymbal", Amount{1, int64(want)}, r.Kinds.Cymbal)
		check(t, "queries", Queries{Worked: 1}, r.Queries)
	}
}

func TestAScriptsCommandsKeepTheirOwnStatus(t *testing.T) {
	d := codexDiary(10, object{"id": "s"}).add("response_item", "payload", object{"type": "custom_tool_call", "name": "exec", "call_id": "a"})
	for code := range 2 {
		d.add("event_msg", "payload", object{"item": object{"type": "CommandExecution", "command": []string{"bash", "-lc", "cymbal show A"}, "exit_code": code}})
	}
	d.add("response_item", "payload", object{"type": "custom_tool_call_output", "call_id": "a", "output": "ok"})
	check(t, "queries", Queries{Worked: 1, Failed: 1}, Build(save(t, d), Options{}).Queries)
}

func encode(o object) string {
	text, _ := json.Marshal(o)
	return string(text)
}

func TestRepositoryTakesInCallsFromOutside(t *testing.T) {
	above := filepath.ToSlash(t.TempDir())
	t.Setenv("HOME", above)
	t.Setenv("USERPROFILE", above)
	shop := above + "/shop"
	if err := os.MkdirAll(shop+"/.git", 0o755); err != nil {
		t.Fatal(err)
	}
	from := func(dir string) *diary { return &diary{session: dir, dir: dir, day: 10} }
	outside := from(above).respond("a", 5, 0, 0).run("cd shop && make", 1).run("cd ~/shop; make", 2).run("rg A shop", 4).
		use("Read", object{"file_path": shop + "/a.go"}, "88888888", false).run("make", 100)
	inside := from(shop).run("cd .. && make", 200).run("pwd", 16)
	codex := codexDiary(10, object{"id": "s", "cwd": above}).exec("a", "exec_command", encode(object{"cmd": "make", "workdir": shop}), strings.Repeat("x", 32))
	r := Build(save(t, outside, inside, codex, from(above+"/other").respond("b", 50, 0, 0).run("make", 400)), Options{Repository: shop})
	check(t, "bytes and tokens", []int64{63, 5}, []int64{r.Bytes, r.Tokens.Total()})
}

// BenchmarkBuild shows that ten times the input takes ten times the time and the memory.
func BenchmarkBuild(b *testing.B) {
	source := strings.Repeat("\tif err := load(\"name\"); err != nil {\n", 200)
	inputs := map[string]func(n int) *diary{
		"calls": func(n int) *diary {
			d := newDiary("s")
			for i := range n {
				d.respond(fmt.Sprint(i), 1, 1, 1).use("Read", object{"file_path": fmt.Sprintf("/p/%d.go", i)}, source, false).
					run("cd db && rg -n 'func FindUser' | head", 600)
			}
			return d
		},
		"parts": func(n int) *diary {
			parts := slices.Repeat([]object{{"functionResponse": object{"response": object{"output": source[:1000]}}}}, n)
			return &diary{day: 1, lines: []string{encode(object{"id": "1", "type": "gemini", "toolCalls": []object{{"id": "c", "result": parts}}})}}
		},
	}
	for _, name := range []string{"calls", "parts"} {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "=", n), func(b *testing.B) {
				files := save(b, inputs[name](n))
				b.ReportAllocs()
				for b.Loop() {
					if Build(files, Options{}).Bytes == 0 {
						b.Fatal("nothing was read")
					}
				}
			})
		}
	}
}
