package integrations

import (
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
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
	for _, rule := range queryRules() {
		if !notes.Has(ruleNote(rule)) {
			continue
		}
		if i := findRule(doc, rule); i >= 0 {
			doc.Remove(allowPath.Index(i))
		}
	}
}

func findRule(doc *edit.JSON, rule string) int {
	doc.Keys(allowPath[:1])
	for i := range doc.Len(allowPath) {
		if doc.Text(allowPath.Index(i)) == rule {
			return i
		}
	}
	return -1
}

// queryRules let Claude Code run the commands that a nudge or the primer names.
func queryRules() (rules []string) {
	for _, verb := range []string{"search", "show", "refs", "impls", "outline", "importers", "investigate", "impact", "trace"} {
		rules = append(rules, "Bash(cymbal "+verb+" *)")
	}
	return rules
}
