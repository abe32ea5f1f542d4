package hostconfig

import (
	"path"
	"slices"
	"strings"
)

// This file has the permission rules that --allow adds to Claude Code's settings.

// Queries are the cymbal commands that the primer and the hooks' notes name.
const Queries = "show outline search impls"

// earlierQueries are those that earlier releases allowed, in their order.
const earlierQueries = "search show refs impls outline importers investigate impact trace"

// AllowRules let the queries run unasked.
func AllowRules() []string { return rules("cymbal % *", Queries) }

// AskRules take back the flags that write a file or print any text: --db, --text and
// --stdin. The short forms, -d and -t, may follow -e, -i or -s in a cluster.
func AskRules() []string {
	return append(rules("cymbal *--%*", "stdin db text"), rules("cymbal * -%*", "d t ed et ee ei id it ie ii sd ss")...)
}

// rules puts each word in the place of the % in a pattern, for each of the shell tools.
func rules(pattern, words string) (all []string) {
	for _, tool := range []string{"Bash", "PowerShell"} {
		for word := range strings.FieldsSeq(words) {
			all = append(all, tool+"("+strings.Replace(pattern, "%", word, 1)+")")
		}
	}
	return all
}

// These start the keys, in the receipt's memo of a file, of the rules that we added.
const (
	AllowKey = "rule "
	AskKey   = "ask "
)

// OurRules returns the allow rules in a settings file that some release's --allow added.
// The memo knows. A teammate's clone has none, and there only a whole grant is taken for ours.
func OurRules(file Value, memo map[string]string) []string {
	allowed := file.Get("permissions", "allow").Texts()
	ours := slices.DeleteFunc(slices.Clone(allowed), func(rule string) bool {
		_, added := memo[AllowKey+rule]
		return !added
	})
	if _, addedAsk := memo[AskKey+AskRules()[0]]; addedAsk || len(ours) > 0 {
		return ours
	}
	earlier := rules("cymbal % *", earlierQueries)
	if forBash := earlier[:len(earlier)/2]; strings.Contains(strings.Join(allowed, " "), strings.Join(forBash, " ")) {
		ours = earlier
	} else if slices.Contains(file.Get("permissions", "ask").Texts(), AskRules()[0]) {
		ours = AllowRules()
	}
	return slices.DeleteFunc(ours, func(rule string) bool { return !slices.Contains(allowed, rule) })
}

// RuleCovers reports whether a permission rule is for a command line in one of the shell tools.
func RuleCovers(rule, tool, line string) bool {
	name, pattern, hasPattern := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	return name == tool && (!hasPattern || commandMatches(pattern, line))
}

func commandMatches(pattern, line string) bool {
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		pattern = prefix + " *"
	}
	// Only * is special, and it spans slashes.
	plain := strings.NewReplacer("/", "\x00", `\`, "\x01", "[", "\x02", "?", "\x03").Replace
	matches, _ := path.Match(plain(pattern), plain(line))
	return matches || pattern == line+" *"
}
