package integrations

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/doctor"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hosts"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/config"
	"github.com/cymbal-hook/cymbal-hook/internal/state"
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
func Doctor(opts Options) ([]Finding, error) {
	r, err := begin(Options{Dir: opts.Dir, Program: opts.Program, DryRun: true}, nil)
	if err != nil {
		return nil, err
	}
	cymbal := Finding{Level: OK, Text: "cymbal is installed", Path: r.Receipt.FindCymbal()}
	if cymbal.Path == "" {
		cymbal = Finding{Level: Warning, Text: noCymbal.Text, Fix: noCymbal.Fix}
	}
	wiring, answering := r.checkHosts()
	return slices.Concat([]Finding{cymbal}, wiring, checkEngine(r.site.Root, answering), checkSettings(r.site.Root)), nil
}

// checkHosts reports on every installation, and returns the hosts whose hooks answer.
func (r run) checkHosts() (findings []Finding, answering []string) {
	stats, _ := state.StatsFile.Read()
	var unheard []string
	for _, h := range hosts.All {
		exam := doctor.Examine(r.Workspace, r.site, h)
		for _, f := range exam.Findings {
			level := Warning
			if f.OK {
				level = OK
			} else if f.Kind == target.Broken || f.Kind == target.Doubled {
				level = Failure
			}
			findings = append(findings, Finding{level, h.Name, Scope(f.Scope), f.Path, f.Text, f.Fix})
		}
		if !exam.Answers {
			continue
		}
		answering = append(answering, h.Name)
		if s, heard := stats[h.Name]; !heard {
			unheard = append(unheard, h.Name)
		} else if s.CymbalMissing && r.Cymbal != "" {
			findings = append(findings, Finding{
				Level: Warning, Host: h.Name, Text: "its hook didn't find cymbal when it last ran",
				Fix: "if this stays, run `cymbal-hook install " + h.Name + "` again, which records where cymbal is",
			})
		}
	}
	if len(findings) == 0 {
		return []Finding{{Level: Warning, Text: "no agent is wired to cymbal-hook", Fix: "run `cymbal-hook install --allow`"}}, nil
	}
	for _, path := range doctor.SecondPrimers(r.site.Site) {
		findings = append(findings, Finding{Level: Warning, Path: path, Text: "a second primer is pasted here, so the agent reads two", Fix: "delete that passage"})
	}
	const fix = "this is expected until you start a new session in a repository; if it stays, see that the host trusts its hooks"
	if len(unheard) == 1 {
		findings = append(findings, Finding{Level: Warning, Host: unheard[0], Text: "its hook has never been heard from", Fix: fix})
	} else if len(unheard) > 1 { // After a fresh install that is every host, so they share one finding.
		findings = append(findings, Finding{Level: Warning, Text: "these hosts' hooks have never been heard from: " + strings.Join(unheard, ", "), Fix: fix})
	}
	return findings, answering
}

// checkSettings reports settings that are broken, or that silence the hooks.
func checkSettings(root string) (findings []Finding) {
	c, problems := config.Load(root)
	for _, p := range problems {
		f := Finding{Level: Warning, Path: p.Source, Text: p.Err.Error(), Fix: "correct or remove it"}
		if p.Broken {
			f.Level, f.Fix = Failure, "correct or remove it; until then the hooks pass over it"
		}
		findings = append(findings, f)
	}
	if effect, isDown := map[config.Mode]string{config.Remind: "there are no notes", config.Off: "the hooks are silent"}[c.Mode]; isDown {
		findings = append(findings, Finding{Level: Warning, Text: fmt.Sprintf("the mode is %s, so %s; it was set by %s", c.Mode, effect, c.ModeSource), Fix: c.ModeFix})
	}
	return findings
}
