package integrations

import (
	"maps"
	"path"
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

// grantedRules returns the rules that grant added.
func grantedRules(notes edit.Notes) (rules []string) {
	for _, note := range slices.Sorted(maps.Keys(notes)) {
		if rule, ok := strings.CutPrefix(note, ruleNote("")); ok {
			rules = append(rules, rule)
		}
	}
	return rules
}

// hasAllGranted reports whether grant added rules, and each is still there.
func hasAllGranted(doc *edit.JSON, notes edit.Notes) bool {
	rules := grantedRules(notes)
	return len(rules) > 0 && !slices.ContainsFunc(rules, func(rule string) bool { return findRule(doc, rule) < 0 })
}

// revoke removes the rules that grant added.
func revoke(doc *edit.JSON, notes edit.Notes) {
	for _, rule := range grantedRules(notes) {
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

// claudeWouldAsk reports it if Claude Code wouldn't simply run the commonest queries.
func claudeWouldAsk(s site) []problem {
	files, fix := claudeLayers(s), "run `cymbal-hook install claude-code --allow`, which adds rules for the read-only ones"
	granted := s.allow // In a dry run the rules aren't in the file.
	if only, _ := firstSetting("allowManagedPermissionRulesOnly", claudePolicies()); only == true {
		files, fix, granted = claudePolicies(), "ask whoever manages this machine for rules such as Bash(cymbal show *)", false
	}
	mode, _ := firstSetting("permissions.defaultMode", claudeLayers(s))
	granted = granted || mode == "bypassPermissions" || mode == "auto"

	var commands []toolCommand
	for _, line := range []string{"cymbal search Name", "cymbal show Name", "cymbal outline file"} {
		if commands = append(commands, toolCommand{"Bash", line}); s.windows {
			commands = append(commands, toolCommand{"PowerShell", line})
		}
	}
	unallowed := slices.Clone(commands)
	for _, file := range files {
		permissions := peekSettings(file)["permissions"]
		for _, list := range []string{"deny", "ask"} { // These win over any rule that allows.
			for _, rule := range stringsIn(lookUp(permissions, list)) {
				if slices.ContainsFunc(commands, ruleCovers(rule)) {
					return []problem{{file, "the " + list + " rule " + rule + " stops cymbal's queries", "remove that rule, or narrow it"}}
				}
			}
		}
		for _, rule := range stringsIn(lookUp(permissions, "allow")) {
			unallowed = slices.DeleteFunc(unallowed, ruleCovers(rule))
		}
	}
	if granted || len(unallowed) == 0 {
		return nil
	}
	return []problem{{text: "Claude Code asks before each cymbal command", fix: fix}}
}

// A toolCommand is a command line in one of Claude Code's shell tools.
type toolCommand struct{ tool, line string }

// ruleCovers returns a test of whether a permission rule is for a command.
func ruleCovers(rule string) func(toolCommand) bool {
	tool, pattern, hasPattern := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	if prefix, older := strings.CutSuffix(pattern, ":*"); older {
		pattern = prefix + " *"
	}
	return func(c toolCommand) bool {
		matches, _ := path.Match(pattern, c.line) // The commands have no slash, which * wouldn't match.
		return tool == c.tool && (matches || !hasPattern)
	}
}
