package integrations

import (
	"maps"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// Nothing marks a permission rule as ours, so only the receipt can tell.
func ruleNote(rule string) string { return "rule " + rule }

// grant adds the rules that the user doesn't have.
func grant(doc *edit.JSON, notes edit.Notes, rules []string) {
	for _, rule := range rules {
		if findRule(doc, rule) < 0 {
			doc.Append(allowPath, rule)
			notes[ruleNote(rule)] = ""
		}
	}
}

// revoke removes the rules that grant added.
func revoke(doc *edit.JSON, notes edit.Notes) {
	for _, note := range slices.Sorted(maps.Keys(notes)) {
		rule, granted := strings.CutPrefix(note, ruleNote(""))
		if !granted {
			continue
		}
		if i := findRule(doc, rule); i >= 0 {
			doc.Remove(allowPath.Index(i))
		}
	}
}

func findRule(doc *edit.JSON, rule string) int {
	doc.RequireObject(allowPath[:1])
	for i := range doc.Len(allowPath) {
		if doc.Text(allowPath.Index(i)) == rule {
			return i
		}
	}
	return -1
}

// queries are the cymbal commands that a note or the primer may name. They only read.
const queries wordlist.List = "search show refs impls outline importers investigate impact trace"

// queryRules let each of a host's shell tools run the queries.
func queryRules(host *protocol.Host) (rules []string) {
	for _, tool := range host.Tools {
		if tool.Kind != protocol.Shell && tool.Kind != protocol.PowerShell {
			continue
		}
		for query := range strings.FieldsSeq(string(queries)) {
			rules = append(rules, tool.Name+"(cymbal "+query+" *)")
		}
	}
	return rules
}
