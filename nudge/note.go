package nudge

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A Note is what the model is told about one call.
type Note struct {
	// Text has at most 800 bytes. It stands alone, and is advice for the next call, because
	// hosts deliver it with this one's result.
	Text string
	// Suggestion is the command in the text that is for this call. If the text has none,
	// it has no Verb, and only tells which tool and call earned the note.
	Suggestion Suggestion
}

// A wording is what is said of a command that no index has confirmed, for one name and for
// several. It has to be true whatever the project holds.
type wording struct {
	verb      Verb
	condition [2]string
	gives     [2]string
}

var isSymbol = [2]string{"is a function or type of this project", "are functions or types of this project"}

var wordings = []wording{
	{VerbSearch, isSymbol, [2]string{"finds where it is defined", "finds where they are defined"}},
	{VerbShow, isSymbol, [2]string{"prints a definition of it", "prints a definition of each"}},
	{VerbRefs, [2]string{"is a function or method", "are functions or methods"}, mayMiss("calls")},
	{VerbImpls, [2]string{"is implemented here", "are implemented here"}, mayMiss("implementers")},
	{VerbImporters, [2]string{"is imported here", "are imported here"}, mayMiss("importers")},
	{VerbOutline, [2]string{}, [2]string{"lists any definitions that cymbal finds there, with line ranges"}},
}

func mayMiss(things string) [2]string {
	return [2]string{"lists its " + things + ", but can miss some", "lists their " + things + ", but can miss some"}
}

// Message returns the text of a [Note] that has this suggestion.
func (s Suggestion) Message() string {
	if s.Verb == "" {
		return ""
	}
	return remind.Reminder{Step: s.step()}.String()
}

// Why says what the command gives.
func (s Suggestion) Why() string {
	switch lead, gives := s.words(); {
	case s.Verb == "":
		return ""
	case strings.HasSuffix(lead, ", "):
		return lead + "it " + gives + "."
	default:
		return lead + "It " + gives + "."
	}
}

// step is the part of a note that is about the agent's own call.
func (s Suggestion) step() string {
	if s.Verb == "" {
		return ""
	}
	lead, gives := s.words()
	return lead + "`" + s.String() + "` " + gives + "."
}

// words returns what stands before the command, which is facts or an "if", and what after it.
func (s Suggestion) words() (lead, gives string) {
	i := slices.IndexFunc(wordings, func(w wording) bool { return w.verb == s.Verb })
	if s.Gives != "" || i < 0 {
		return strings.TrimLeft(s.Facts+" ", " "), s.Gives
	}
	switch w := wordings[i]; {
	case s.Verb == VerbOutline:
		return "", w.gives[0]
	case len(s.Names) == 1:
		return "If " + s.Names[0] + " " + w.condition[0] + ", ", w.gives[0]
	default:
		return "If those names " + w.condition[1] + ", ", w.gives[1]
	}
}
