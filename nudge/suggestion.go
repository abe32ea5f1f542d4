package nudge

import (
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
	Verb Verb
	// Names are the symbols, or the module for VerbImporters.
	Names []string
	// File is the operand of VerbOutline. For VerbShow it may say where Names are.
	File string
	// Args, if set, follow the verb in the place of Names and File. They hold what the
	// index showed to be needed, such as the file of one namesake, or a limit.
	Args []string
	// Dir is the folder to change to first, if the agent stands outside the repository.
	Dir string
	// Dialect is the shell that the command is quoted for.
	Dialect shellparse.Dialect

	// Places has one of the index's answers for each name, and is empty if the index
	// didn't confirm them. A place whose path isn't safe to show has no File.
	Places []Place
	// Brief is set if the agent had a note a moment ago, so that this one can be short.
	Brief bool

	// Tool is what the agent searched or read with.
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
