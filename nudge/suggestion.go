package nudge

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/shellparse"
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
	Verb Verb `json:"verb"`
	// Names are the symbols, or the module for VerbImporters.
	Names []string `json:"names,omitempty"`
	// File is the operand of VerbOutline. For VerbShow it may say where Names are.
	File string `json:"file,omitempty"`
	// Args, if set, follow the verb in the place of Names and File. They hold what the
	// index showed to be needed, such as the file of one namesake.
	Args []string `json:"args,omitempty"`
	// Dir is the folder to change to first, if the agent stands outside the repository.
	Dir string `json:"dir,omitempty"`
	// Dialect is the shell that the command is quoted for.
	Dialect shellparse.Dialect `json:"-"`

	// Facts is a sentence on what the index has, and Gives says what the command then does,
	// as in "prints that definition". Both are empty unless an [Index] confirmed the command.
	Facts string `json:"facts,omitempty"`
	Gives string `json:"gives,omitempty"`

	// Tool is what the agent searched or read with.
	Tool string `json:"tool,omitempty"`
	// CallIndex says which of the calls given to [Analyze] earned it.
	CallIndex int `json:"call,omitempty"`
}

// MarshalJSON implements [json.Marshaler]. It adds the key "command", with the whole line.
func (s Suggestion) MarshalJSON() ([]byte, error) {
	type fields Suggestion
	return json.Marshal(struct {
		Command string `json:"command"`
		fields
	}{s.String(), fields(s)})
}

// String returns the command, quoted for a shell.
func (s Suggestion) String() string {
	if s.Verb == "" {
		return ""
	}
	var line strings.Builder
	if s.Dir != "" {
		cd, then := "cd ", " && "
		if s.Dialect == shellparse.PowerShell {
			then = "; "                           // version 5 has no &&
			if strings.ContainsAny(s.Dir, "[]") { // these are wildcards even in quotes
				cd = "cd -LiteralPath "
			}
		}
		line.WriteString(cd + s.Dialect.Quote(s.Dir) + then)
	}
	line.WriteString("cymbal " + string(s.Verb))
	for _, arg := range s.args() {
		line.WriteString(" " + s.Dialect.Quote(arg))
	}
	return line.String()
}

func (s Suggestion) args() (args []string) {
	switch {
	case s.Args != nil:
		return s.Args
	case s.Verb == VerbOutline:
		return []string{s.File}
	case s.File == "":
		return s.Names
	case slices.ContainsFunc(s.Names, looksLikeLine):
		return slices.Concat(s.Names, []string{"--path", s.File})
	}
	for _, name := range s.Names {
		args = append(args, s.File+":"+name)
	}
	return args
}

// looksLikeLine reports whether cymbal, before v0.15, would take a.go:NAME for a range of
// lines, as it does a.go:L10.
func looksLikeLine(name string) bool { return strings.HasPrefix(name, "L") }
