// Package complete finishes the word that is being typed, from the command's grammar.
//
// Each shell's script only passes the words on, so a saved script stays right when
// commands and flags change.
package complete

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// Scripts has what sets up completion in each shell, as scripts/cymbal-hook.SHELL.
//
//go:embed scripts
var Scripts embed.FS

// Values gives the choices of the flags and arguments that have no enum, by their names.
type Values map[string][]string

// Words returns the ways to finish the last of the words that follow the program's
// name, each with its description after a tab. With none, shells offer the names of files.
func Words(app *kong.Kong, values Values, words []string) []string {
	if len(words) == 0 {
		words = []string{""}
	}
	typed, last := words[:len(words)-1], words[len(words)-1]
	return slices.DeleteFunc(candidates(app, values, typed, last), func(line string) bool {
		word, _, _ := strings.Cut(line, "\t")
		return !strings.HasPrefix(word, last) || slices.Contains(typed, word)
	})
}

func candidates(app *kong.Kong, values Values, typed []string, last string) (all []string) {
	line, err := kong.Trace(app, typed) // an unfinished line is traced as far as it goes
	isCommand := func(p *kong.Path) bool { return p.Positional != nil && p.Positional.Passthrough }
	if err != nil || slices.Contains(typed, "--") || slices.ContainsFunc(line.Path, isCommand) {
		return nil // the rest is the agent's command
	}
	node := cmp.Or(line.Selected(), app.Model.Node)
	for _, flag := range node.Flags {
		switch name := "--" + flag.Name; {
		case flag.IsBool():
		case len(typed) > 0 && typed[len(typed)-1] == name:
			return values.of(flag.Value, "")
		case strings.HasPrefix(last, name+"="):
			return values.of(flag.Value, name+"=")
		}
	}
	if !strings.HasPrefix(last, "-") {
		for _, child := range node.Children {
			if !child.Hidden {
				all = append(all, child.Name+"\t"+child.Help)
			}
		}
		for _, argument := range node.Positional {
			all = append(all, values.of(argument, "")...)
		}
		if len(node.Children)+len(node.Positional) > 0 {
			return all
		}
	}
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		sentence, _, _ := strings.Cut(flag.Help, ". ")
		all = append(all, "--"+flag.Name+"\t"+strings.TrimSuffix(sentence, ".")+".")
	}
	return all
}

func (values Values) of(v *kong.Value, prefix string) (all []string) {
	choices := values[v.Name]
	if v.Enum != "" {
		choices = v.EnumSlice()
	}
	for _, choice := range choices {
		all = append(all, prefix+choice)
	}
	return all
}
