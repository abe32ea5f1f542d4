package nudge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/remind"
)

// A Note is what the model is told about one call.
type Note struct {
	Text string
	// Suggestion is the command in the text that is for this call, if it has one.
	Suggestion Suggestion
}

// A wording is what a note says of one command, for one name and for several.
type wording struct {
	verb      Verb
	gives     [2]string
	condition [2]string // what must be true of the names, if the index hasn't confirmed them
}

var isSymbol = [2]string{"is a function or type of this project", "are functions or types of this project"}

var wordings = []wording{
	{VerbSearch, [2]string{"finds its definition", "finds their definitions"}, isSymbol},
	{VerbShow, [2]string{"prints its definition", "prints their definitions"}, isSymbol},
	{VerbRefs, [2]string{"lists its direct calls", "lists their direct calls"}, [2]string{"is a function or method", "are functions or methods"}},
	{VerbImpls, [2]string{"lists its implementers", "lists their implementers"}, [2]string{"is implemented here", "are implemented here"}},
	{VerbImporters, [2]string{"lists the files that import it", "lists the files that import them"}, [2]string{"is imported here", "are imported here"}},
	{VerbOutline, [2]string{"lists that file's definitions, with line ranges"}, [2]string{}},
}

// Message returns the note for the model, in at most 600 bytes. It stands alone, and is
// advice for the next call, because hosts deliver it with this one's result.
func (s Suggestion) Message() string {
	switch {
	case s.Verb == "":
		return ""
	case s.Brief:
		return remind.ShortReminder(s.step())
	}
	return remind.Reminder(s.step())
}

// Why says what the command gives, and when grep is still right.
func (s Suggestion) Why() string {
	if s.Verb == "" {
		return ""
	}
	subject := "It"
	if s.condition() != "" {
		subject = "it"
	}
	return s.condition() + subject + " " + s.gives() + ". " + s.facts() + remind.KeepGrep
}

// step is the part of a note that is about the agent's own call.
func (s Suggestion) step() string {
	if s.isRangeOnly() {
		return strings.TrimSuffix(s.facts(), " ")
	}
	return s.facts() + s.condition() + "`" + s.String() + "` " + s.gives() + "."
}

// isRangeOnly reports whether the search was for a definition that is too long to print.
func (s Suggestion) isRangeOnly() bool { return s.Verb == VerbOutline && len(s.Places) > 0 }

// wording returns the verb's wording, and which of its two forms fits the names.
func (s Suggestion) wording() (w wording, form int) {
	if i := slices.IndexFunc(wordings, func(w wording) bool { return w.verb == s.Verb }); i >= 0 {
		w = wordings[i]
	}
	if len(s.Names) > 1 && s.Verb != VerbOutline {
		form = 1
	}
	return w, form
}

func (s Suggestion) gives() string {
	w, form := s.wording()
	return w.gives[form]
}

// condition returns the "If" that starts the offer of names that nothing has confirmed.
func (s Suggestion) condition() string {
	w, form := s.wording()
	switch {
	case len(s.Places) > 0 || w.condition[form] == "":
		return ""
	case len(s.Names) == 1:
		return "If " + s.Names[0] + " " + w.condition[form] + ", "
	}
	return "If those names " + w.condition[form] + ", "
}

// facts says where the definitions are, in a sentence that ends with a space.
func (s Suggestion) facts() string {
	if s.isRangeOnly() {
		p := s.Places[0]
		p.File = path.Join(s.Dir, s.File) // the agent will open it from where it stands
		return fmt.Sprintf("%s is defined at %s; it is long, so read only the part that you need. ", p.Name, p.span())
	}
	var clauses []string
	for _, p := range s.Places {
		if p.File != "" && s.Verb == VerbShow {
			clauses = append(clauses, fmt.Sprintf("%s is defined at %s", p.Name, p.span()))
		}
	}
	if clauses == nil {
		return ""
	}
	return strings.Join(clauses, ", ") + ". "
}
