//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

// playScripts replaces the world's model with one in Codex's code mode, which its current
// models use: each step is JavaScript that calls the tools.
func (w *world) playScripts(scripts ...string) {
	var turn atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		n := int(turn.Add(1))
		id := fmt.Sprint("call_", n)
		events := step{}.responses(id, true)
		if n <= len(scripts) {
			events[1]["item"] = object{"type": "custom_tool_call", "id": "ctc_" + id, "call_id": id, "name": "exec", "input": scripts[n-1]}
		}
		out.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			fmt.Fprintf(out, "event: %s\ndata: %s\n\n", event["type"], encode(event))
		}
	}))
	w.Cleanup(server.Close)
	w.url, w.flags = server.URL, []string{"--model", "gpt-6-sol"}
}

func TestReportOfCodexCodeMode(t *testing.T) {
	w := codex.newWorld(t)
	w.playScripts(
		`text((await tools.exec_command({cmd: "../bin/`+search+`"})).output)`,
		`for (const name of ["FindUser", "Nope"]) text(await tools.exec_command({cmd: "../bin/cymbal search " + name}))`,
		`const both = await Promise.all(["cat long.go", "head -1 user.go"].map(cmd => tools.exec_command({cmd}))); text(both[0].output + both[1].output)`,
		`text(1 + 1)`,
	)
	w.write("bin/cymbal", answeringCymbal)
	w.install("codex")
	codex.run(w)

	r := w.report()
	k := r.Kinds
	w.expect("calls", 4, r.Calls)
	w.expect("searches, queries, whole and ranged reads, and the rest", []int{1, 2, 1, 1, 1},
		[]int{k.Searches.Count, k.Cymbal.Count, k.WholeReads.Count, k.RangedReads.Count, k.Other.Count})
	w.expect("queries", queries{Worked: 1, Failed: 1}, r.Queries)
	w.expect("notes, and those followed", []int{2, 1}, []int{r.Notes.Count, r.Notes.Worked}) // the long read earns one too
	// One script printed both reads, under a heading of some 50 bytes.
	if extra := k.WholeReads.Bytes - int64(len(longSource())); extra < 0 || extra > 60 || k.RangedReads.Bytes > 20 {
		t.Errorf("the reads have %d and %d bytes", k.WholeReads.Bytes, k.RangedReads.Bytes)
	}
}
