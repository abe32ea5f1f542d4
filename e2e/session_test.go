//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestSubagent(t *testing.T) {
	for _, c := range clients {
		if c.subagent.tool == "" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			// A subagent is paced on its own, so it gets the note that its parent has had.
			script := []step{c.shell, c.subagent}
			if c.host == "gemini" { // its payloads don't tell the two apart
				script = script[1:]
			}
			w := c.newWorld(t, script...)
			w.delegate(c.shell)
			w.install(c.host, "--scope", "user")
			c.run(w)
			w.subagentGot(!c.noSubagentPrimer)
		})
	}
}

// A search for plain text earns a note only from an agent that has had no primer.
func TestASubagentWithoutThePrimerIsToldEarly(t *testing.T) {
	for _, c := range clients {
		if c.subagent.tool == "" || c.host == "gemini" { // its payloads don't tell a subagent from its parent
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			look := step{c.shell.tool, nil}
			if err := json.Unmarshal([]byte(strings.Replace(encode(c.shell.args), "FindUser", "'the needle'", 1)), &look.args); err != nil {
				t.Fatal(err)
			}
			w := c.newWorld(t, c.subagent)
			w.delegate(look)
			w.install(c.host, "--scope", "user")
			c.run(w)
			last := w.subagentsLast()
			if primers, notes := strings.Count(last, primer), strings.Count(last, anyNote); primers+notes != 1 || (notes == 1) != c.noSubagentPrimer {
				t.Errorf("the subagent got %d primers and %d notes", primers, notes)
			}
		})
	}
}

// subagentsLast returns the last request of the subagent, which must have run its search.
func (w *world) subagentsLast() (last string) {
	w.Helper()
	for _, request := range w.sent() {
		if isSubagent(request) {
			last = request
		}
	}
	if !strings.Contains(last, output) {
		w.Fatal("no subagent ran the search")
	}
	return last
}

// subagentGot checks the subagent's last request.
func (w *world) subagentGot(wantPrimer bool) {
	w.Helper()
	last := w.subagentsLast()
	primers, notes := strings.Count(last, primer), strings.Count(last, nudge)
	if primers > 1 || (primers == 1) != wantPrimer || notes != 1 {
		w.Errorf("the subagent got %d primers and %d notes", primers, notes)
	}
}

func TestResume(t *testing.T) {
	for _, c := range clients {
		if c.resume == nil {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			w := c.session(t, c.shell)
			w.flags, w.prompt = c.resume, "Go on, please."
			c.run(w)
			w.count(w.prompt, 1)
			w.count(output, 1) // so it is the same session
			w.count(primer, 1)
		})
	}
}

// The model loses the primer and the note, so it must get both again.
func TestCompaction(t *testing.T) {
	for _, c := range []client{claude, copilot} {
		t.Run(c.name, func(t *testing.T) {
			w := c.session(t, c.shell)
			w.flags, w.prompt = c.resume, "/compact"
			c.run(w)
			w.prompt = "Go on, please."
			w.play(c.shell)
			c.run(w)
			w.count(output, 1) // the first search is gone
			w.count(primer, 1)
			w.count(nudge, 1)
		})
	}
}
