package integrations

import "slices"

// A Level is how serious a [Finding] is.
type Level string

// The levels.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Failure Level = "failure"
)

// A Finding is the outcome of one of [Doctor]'s checks.
type Finding struct {
	Level Level  `json:"level"`
	Host  string `json:"host,omitempty"`
	Scope Scope  `json:"scope,omitempty"`
	Path  string `json:"path,omitempty"`
	Text  string `json:"text"`
	Fix   string `json:"fix,omitempty"`
}

// Doctor checks cymbal and every installation for the user and the project, running
// each hook as its host would. It writes nothing. Of opts it uses Dir and Program.
//
// A cloned repository may hold anything, so Doctor never runs a line from a file. It
// compares the line with those that [Install] writes, and runs its own copy, with a
// binary that the project didn't choose.
func Doctor(opts Options) ([]Finding, error) {
	m, err := newMachine(opts)
	if err != nil {
		return nil, err
	}
	return withWorkspace(m, true, func(w *workspace) []Finding {
		cymbal := Finding{Level: OK, Text: "cymbal is installed", Path: w.receipt.FindCymbal()}
		if cymbal.Path == "" {
			cymbal = Finding{Level: Failure, Text: "cymbal is not on PATH, so the hooks are silent", Fix: installCymbal}
		}
		var wiring []Finding
		var answering []string
		for _, h := range hosts() {
			exam := w.examine(h)
			if wiring = append(wiring, exam.findings...); exam.answers {
				answering = append(answering, h.name)
			}
		}
		if len(wiring) == 0 {
			wiring = []Finding{{Level: Warning, Text: "no agent is wired to cymbal-hook", Fix: "run `cymbal-hook install`"}}
		} else {
			wiring = append(wiring, m.pastedPrimers()...)
		}
		if cymbal.Level == OK {
			wiring = append(wiring, checkHeard(answering)...)
		}
		return slices.Concat([]Finding{cymbal}, wiring, checkEngine(m.root, answering), checkSettings(m))
	})
}
