// Package target has the kinds of thing that get installed: hooks in JSON settings, a block
// in a rules file, a script, and an item in a list. They edit drafts, and write nothing.
package target

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
)

// A Target is something to put in a file. Where it can't, it refuses the file, which fails the job.
type Target interface {
	Install(Job)
	Remove(Job)
	Inspect(Job) Inspection
}

// A Job is the drafts of one host at one site.
type Job = *draft.Batch

// An Inspection is the state of a target.
type Inspection struct {
	Path     string // the file that has it, or "" if it isn't installed
	Problems []Problem
	Probes   []Probe
}

// A Problem is something for the user to hear. Without a fix of its own, installing again mends it.
type Problem struct {
	Kind            Kind
	Path, Text, Fix string
}

// A Kind says how a problem bears on the hooks.
type Kind uint8

// The kinds.
const (
	Broken  Kind = iota // it keeps them from working
	Doubled             // cymbal's own hook fires too
	Pending             // the user has a step to take
	Notice              // the user should know
	Fine                // nothing is wrong, as with a harmless edit that install leaves alone
)

// At returns a problem of this kind.
func (k Kind) At(path, text, fix string) Problem {
	return Problem{Kind: k, Path: path, Text: text, Fix: fix}
}

func (p Problem) String() string {
	return strings.TrimPrefix(p.Path+": ", ": ") + strings.TrimSuffix(p.Text+"; "+p.Fix, "; ")
}

// Add adds a problem with the inspected file.
func (i *Inspection) Add(kind Kind, text, fix string) {
	if p := kind.At(i.Path, text, fix); !slices.Contains(i.Problems, p) {
		i.Problems = append(i.Problems, p)
	}
}

// IsBroken reports whether any problem keeps the target from working.
func (i *Inspection) IsBroken() bool {
	return slices.ContainsFunc(i.Problems, func(p Problem) bool { return p.Kind == Broken })
}

// edited reports a part that is not as any release wrote it.
func (i *Inspection) edited(part string) {
	i.Add(Notice, part+" has been edited, so install keeps it and doctor doesn't try it", "to get ours back, delete it and install again")
}

// A Probe is a hook that doctor can try. It has the line in parts, to be spelt anew, so
// that no text from a file ever reaches a shell.
type Probe struct {
	hookline.Event
	Line     hookline.Line
	Delivery Delivery
}

// A Delivery is a way in which a host hands over the payload.
type Delivery uint8

// The deliveries.
const (
	OnStdin Delivery = iota // to the line, in a shell
	InText                  // as a part of the shell's code
	NoShell                 // on stdin, to the program itself
)

// refuseBroken refuses a file for a parser's error, unless that is nil.
func refuseBroken(f *draft.File, err error) {
	if err != nil {
		f.Refuse(fmt.Errorf("%w; correct it, and run this again", err))
	}
}
