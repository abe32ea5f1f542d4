package integrations

import (
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/doctor"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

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
func Doctor(opts Options) (findings []Finding, err error) {
	r, err := begin(Options{Dir: opts.Dir, Program: opts.Program, DryRun: true}, nil)
	if err != nil {
		return nil, err
	}
	levels := map[target.Kind]Level{target.Broken: Failure, target.Doubled: Failure, target.Pending: Warning, target.Notice: Warning, target.Fine: OK}
	for _, f := range doctor.Examine(r.Workspace, r.site) {
		findings = append(findings, Finding{Level: levels[f.Kind], Host: f.Host, Scope: Scope(f.Scope), Path: f.Path, Text: f.Text, Fix: f.Fix})
	}
	return findings, nil
}
