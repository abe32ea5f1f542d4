package nudge

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Verb is one of cymbal's commands.
type Verb string

// The commands that are suggested.
const (
	VerbSearch    Verb = "search"    // where symbols are defined
	VerbShow      Verb = "show"      // their source
	VerbRefs      Verb = "refs"      // their call sites
	VerbImpls     Verb = "impls"     // what implements or extends them
	VerbOutline   Verb = "outline"   // a file's definitions
	VerbImporters Verb = "importers" // who imports a module
)

// A Suggestion is one cymbal command. The zero value is none, and its texts are empty.
type Suggestion struct {
	Verb Verb
	// Names are the symbols, or the module for VerbImporters.
	Names []string
	// File is the operand of VerbOutline. For VerbShow it may say where Names are.
	File string
	// Places are up to three of the index's answers, if one was asked.
	Places []Place
	// Tool is what the agent searched with.
	Tool string
	// CallIndex says which of the calls given to [Analyze] earned it.
	CallIndex int
}

// String returns the command, quoted for a shell.
func (s Suggestion) String() string {
	if s.Verb == "" {
		return ""
	}
	var line strings.Builder
	line.WriteString("cymbal " + string(s.Verb))
	add := func(operand string) {
		if quoted, err := syntax.Quote(operand, syntax.LangBash); err == nil {
			line.WriteString(" " + quoted)
		}
	}
	if s.Verb == VerbOutline {
		add(s.File)
	}
	for _, name := range s.Names {
		if s.File != "" {
			name = s.File + ":" + name
		}
		add(name)
	}
	return line.String()
}

var benefits = []struct {
	verb Verb
	text string
}{
	{VerbSearch, "It finds the definition"},
	{VerbShow, "It prints the whole definition"},
	{VerbRefs, "It lists the call sites"},
	{VerbImpls, "It lists the implementers"},
	{VerbOutline, "It lists the file's definitions with their lines"},
	{VerbImporters, "It lists the files that import the module"},
}

// maxMessage is the size of a message for one name. Places are added while they fit.
const maxMessage = 300

// Why says what the command gives, and when grep is still right.
func (s Suggestion) Why() string {
	if s.Verb == "" {
		return ""
	}
	const ending = ". Keep grep for strings, comments and config."
	var why string
	for _, row := range benefits {
		if row.verb == s.Verb {
			why = row.text
		}
	}
	if s.Verb == VerbSearch && len(s.Names) > 0 {
		why += "; `cymbal refs " + s.Names[0] + "` finds the callers"
	}
	lead := ". In the index: "
	for _, place := range s.Places {
		if longer := why + lead + place.String(); len(s.opening()+longer+ending) <= maxMessage*len(s.Names) {
			why, lead = longer, ", "
		}
	}
	return why + ending
}

func (s Suggestion) opening() string { return "Next time, try `" + s.String() + "`. " }

// Message returns the note for the model. It is advice for the next call, because
// hosts deliver it with the search's result. For one name it has at most 300 bytes.
func (s Suggestion) Message() string {
	if s.Verb == "" {
		return ""
	}
	return s.opening() + s.Why()
}
