//go:build e2e

package e2e

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

// answeringCymbal knows one name, and fails as cymbal does on any other.
const answeringCymbal = "#!/bin/sh\n[ \"$2\" = FindUser ] || { echo 'Error: no results found' >&2; exit 1; }\necho the index answered\n"

// figures are the parts of report's JSON that these tests look at.
type figures struct {
	Sessions, Calls int
	Kinds           struct {
		WholeReads              amount `json:"whole_reads"`
		RangedReads             amount `json:"ranged_reads"`
		Searches, Cymbal, Other amount
	}
	Files []struct {
		Name  string
		Bytes int64
	}
	Tokens        tokens
	Primers       amount
	Notes         followed
	Queries       queries
	WithPrimer    struct{ Sessions int } `json:"with_primer"`
	WithoutPrimer struct{ Sessions int } `json:"without_primer"`
	Skipped       struct {
		Broken  int `json:"broken_lines"`
		Unknown int `json:"unknown_lines"`
		Errors  []string
	}
}

type tokens struct {
	Fresh  int `json:"fresh_input"`
	Cached int `json:"cached_input"`
	Output int
	Peak   int `json:"median_peak_context"`
}

type amount struct {
	Count int
	Bytes int64
}

type followed struct {
	Count  int
	Bytes  int64
	Worked int `json:"followed_worked"`
	Denied int `json:"followed_denied"`
}

type queries struct{ Worked, Denied, Failed int }

// eachReported runs a test for each client whose transcripts report reads.
func eachReported(t *testing.T, test func(*testing.T, client)) {
	for _, c := range clients {
		if slices.Contains([]string{"claude-code", "codex", "gemini", "copilot", "cline", "opencode"}, c.host) {
			t.Run(c.name, func(t *testing.T) { test(t, c) })
		}
	}
}

// omitsPrimer reports whether the client's transcripts leave out its rules and our plugin's primer.
func (c client) omitsPrimer() bool { return c.host == "cline" || c.host == "opencode" }

// running returns the client's call of another shell line.
func (c client) running(line string) (s step) {
	s.tool = c.shell.tool
	args := strings.NewReplacer("../bin/"+search, "../bin/"+line, search, line).Replace(encode(c.shell.args))
	_ = json.Unmarshal([]byte(args), &s.args) // the lines here need no escapes
	return s
}

func (w *world) report() (r figures) {
	w.Helper()
	w.must(json.Unmarshal([]byte(w.run(binary, "report", "--here", "--json")), &r))
	if s := r.Skipped; s.Broken+s.Unknown+len(s.Errors) > 0 {
		w.Errorf("the report passed over some of the transcript: %+v", s)
	}
	return r
}

func (w *world) expect(what string, want, got any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// ourText measures the primers and notes that the model really had.
func (w *world) ourText() (primers, notes amount) {
	for _, passage := range remind.Recognize(w.last()) {
		sum := &notes
		if passage.Primer {
			sum = &primers
		}
		sum.Count++
		sum.Bytes += int64(passage.End - passage.Start)
	}
	return primers, notes
}

// bill has each of the model's responses count 1,000 tokens of input, of which 600 were
// cached, and 50 of output.
func (w *world) bill() {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		w.ServeHTTP(reply, r)
		maps.Copy(out.Header(), reply.Header())
		out.WriteHeader(reply.Code)
		_, _ = usage.WriteString(out, reply.Body.String())
	}))
	w.Cleanup(server.Close)
	w.url = server.URL
}

// usage replaces the counts in the replies of each of the model's four APIs.
var usage = strings.NewReplacer(
	`{"input_tokens":1,"output_tokens":1}`,
	`{"input_tokens":100,"cache_creation_input_tokens":300,"cache_read_input_tokens":600,"output_tokens":50}`,
	`{"input_tokens":1,"output_tokens":1,"total_tokens":2}`,
	`{"input_tokens":1000,"input_tokens_details":{"cached_tokens":600},"output_tokens":50,"total_tokens":1050}`,
	`{"completion_tokens":1,"prompt_tokens":1,"total_tokens":2}`,
	`{"prompt_tokens":1000,"prompt_tokens_details":{"cached_tokens":600},"completion_tokens":50,"total_tokens":1050}`,
	`{"candidates":`,
	`{"usageMetadata":{"promptTokenCount":1000,"cachedContentTokenCount":600,"candidatesTokenCount":50},"candidates":`,
)

// billed returns the tokens of the agents' requests so far.
func (w *world) billed() tokens {
	n := len(w.bodies())
	return tokens{400 * n, 600 * n, 50 * n, 1000}
}

// codexSession returns the id of Codex's only session, which ends its file's name.
func (w *world) codexSession() string {
	files, err := filepath.Glob(w.home + "/.codex/sessions/*/*/*/*.jsonl")
	w.must(err)
	const idSize = 36
	name := strings.TrimSuffix(files[0], ".jsonl")
	return name[len(name)-idSize:]
}

func TestReport(t *testing.T) {
	eachReported(t, func(t *testing.T, c client) {
		w := c.newWorld(t, c.shell, c.running("cymbal search FindUser"), c.running("cymbal search Nope"), c.read)
		w.write("bin/cymbal", answeringCymbal)
		if w.install(c.host, "--scope", "user"); c.host == "claude-code" {
			w.install(c.host, "--allow")
		}
		c.run(w)

		r := w.report()
		k := r.Kinds
		w.expect("sessions and calls", []int{1, 4}, []int{r.Sessions, r.Calls})
		w.expect("searches, queries, reads and the rest", []int{1, 2, 1, 0}, []int{k.Searches.Count, k.Cymbal.Count, k.WholeReads.Count + k.RangedReads.Count, k.Other.Count})
		w.expect("ranged reads", c.host == "codex", k.RangedReads.Count == 1)
		w.expect("queries", queries{Worked: 1, Failed: 1}, r.Queries)
		// A host adds a heading to the search's one line, but the note is no part of it.
		if k.Searches.Bytes < int64(len(output)) || k.Searches.Bytes > 200 {
			t.Errorf("the search printed %d bytes", k.Searches.Bytes)
		}
		if len(r.Files) != 1 || r.Files[0].Name != "project/long.go" || r.Files[0].Bytes < 1000 {
			t.Errorf("the files are %+v", r.Files)
		}

		primers, notes := w.ourText()
		if c.omitsPrimer() {
			primers = amount{}
		}
		w.expect("primers", primers, r.Primers)
		w.expect("notes", followed{Count: notes.Count, Bytes: notes.Bytes, Worked: 1}, r.Notes)
		w.expect("sessions with and without the primer", []int{primers.Count, 0}, []int{r.WithPrimer.Sessions, r.WithoutPrimer.Sessions})
	})
}

func TestReportOfResumedSession(t *testing.T) {
	eachReported(t, func(t *testing.T, c client) {
		if c.resume == nil {
			t.Skip("it can't resume a session")
		}
		w := c.newWorld(t, c.shell, step{}, c.read)
		w.bill()
		c.run(w)
		// A fork copies the history.
		forks := map[string][]string{"claude-code": {"--fork-session"}, "opencode": {"--fork"}}
		w.flags = slices.Concat(c.resume, forks[c.host])
		if c.host == "codex" {
			w.flags = []string{"fork", w.codexSession()}
		}
		c.run(w)
		r := w.report()
		w.expect("calls and searches", []int{2, 1}, []int{r.Calls, r.Kinds.Searches.Count})
		w.expect("tokens", w.billed(), r.Tokens)
		if !c.omitsPrimer() {
			w.expect("sessions without the primer", r.Sessions, r.WithoutPrimer.Sessions)
		}
	})
}

func TestReportTakesInSubagents(t *testing.T) {
	eachReported(t, func(t *testing.T, c client) {
		w := c.newWorld(t, c.subagent)
		w.delegate(c.shell)
		w.bill()
		c.run(w)
		r := w.report()
		w.expect("sessions, calls and searches", []int{1, 2, 1}, []int{r.Sessions, r.Calls, r.Kinds.Searches.Count})
		w.expect("tokens", w.billed(), r.Tokens)
	})
}

func TestReportSeesThePrimerInRules(t *testing.T) {
	eachReported(t, func(t *testing.T, c client) {
		if c.omitsPrimer() {
			t.Skip("its transcripts leave out the rules")
		}
		w := c.newWorld(t, c.shell)
		for _, name := range []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"} {
			w.write("project/"+name, remind.Primer())
		}
		c.run(w)
		r := w.report()
		w.expect("sessions with and without the primer", []int{1, 0}, []int{r.WithPrimer.Sessions, r.WithoutPrimer.Sessions})
	})
}

func TestReportNamesADenial(t *testing.T) {
	w := claude.session(t, claude.shell, claude.running("cymbal search FindUser"))
	w.expect("notes followed by a denial", 1, w.report().Notes.Denied)
	if screen := w.run(binary, "report"); !strings.Contains(screen, "`cymbal-hook install claude-code --allow`") {
		t.Errorf("the report has no fix:\n%s", screen)
	}
}

// The agent runs the report itself, so OpenCode has its database open, with the first call in the log.
func TestReportWhileOpenCodeRuns(t *testing.T) {
	eachReported(t, func(t *testing.T, c client) {
		if c.host != "opencode" {
			t.Skip("it keeps no database")
		}
		w := c.newWorld(t, c.shell, c.running("report.sh"))
		w.must(os.Symlink(binary, w.dir+"/bin/cymbal-hook"))
		w.write("bin/report.sh", "#!/bin/sh\ntest -s ~/.local/share/opencode/opencode.db-wal && cymbal-hook report --json >../report.json\n")
		c.run(w)
		var r figures
		w.must(json.Unmarshal([]byte(w.run("cat", "../report.json")), &r))
		w.expect("searches and errors", []int{1, 0}, []int{r.Kinds.Searches.Count, len(r.Skipped.Errors)})
	})
}
