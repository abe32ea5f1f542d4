package display

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cymbal-hook/cymbal-hook/integrations"
)

// Results describes an install or an uninstall: each host's files, or in a dry run
// their diffs. Notes that several hosts share come once, at the end.
func Results(results []integrations.Result, unchanged string, dryRun bool) string {
	var out strings.Builder
	var notes []string
	for _, r := range results {
		if len(r.Changes) > 0 || r.Err == nil {
			fmt.Fprintf(&out, "%s (%s)\n", r.Host, r.Scope)
			if len(r.Changes) == 0 {
				fmt.Fprintf(&out, "  %s\n", unchanged)
			}
		}
		for _, c := range r.Changes {
			out.WriteString(change(c, dryRun))
		}
		for _, note := range r.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	if len(results) == 0 {
		out.WriteString("Nothing is installed for you or in this project.\n")
	}
	if len(notes) > 0 {
		out.WriteString("\nNotes:\n")
	}
	for _, note := range notes {
		fmt.Fprintf(&out, "  - %s\n", printable(note))
	}
	if dryRun {
		out.WriteString("\nThis was a dry run: nothing was written.\n")
	}
	return out.String()
}

// Elsewhere lists the installed files in other projects, if there are any.
func Elsewhere(paths []string) (text string) {
	for _, path := range paths {
		text += "  " + short(path) + "\n"
	}
	if text == "" {
		return ""
	}
	return "\nRun this in the other projects too, which still have:\n" + text
}

func change(c integrations.Change, dryRun bool) string {
	verb, from, to := "changed", c.Path, c.Path
	if c.Created {
		verb, from = "created", "/dev/null"
	} else if c.Deleted {
		verb, to = "deleted", "/dev/null"
	}
	if dryRun {
		return udiff.Unified(from, to, c.Before, c.After)
	}
	return fmt.Sprintf("  %s %s\n", verb, short(c.Path))
}

// short writes a path in the home folder with a ~.
func short(path string) string {
	home, _ := os.UserHomeDir()
	if rel, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(rel) {
		path = filepath.Join("~", rel)
	}
	return printable(path)
}
