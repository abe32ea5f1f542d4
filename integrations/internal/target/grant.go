package target

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/draft"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// A grantList is a list in Claude Code's settings to which --allow adds. Nothing in the file
// marks an item as ours, so the memo has a key for each: the prefix, and then the item.
type grantList struct {
	prefix string
	path   edit.Path
}

var (
	allowList = grantList{hostconfig.AllowKey, edit.Path{"permissions", "allow"}}
	askList   = grantList{hostconfig.AskKey, edit.Path{"permissions", "ask"}}
	writeList = grantList{"write ", edit.Path{"sandbox", "filesystem", "allowWrite"}}
)

func (l grantList) index(doc *edit.JSON, item string) int {
	for i := range doc.Len(l.path) {
		if doc.Text(l.path.Index(i)) == item {
			return i
		}
	}
	return -1
}

// missing returns the items that the list doesn't have.
func (l grantList) missing(doc *edit.JSON, items ...string) []string {
	return slices.DeleteFunc(items, func(item string) bool { return l.index(doc, item) >= 0 })
}

// added returns the items that we added.
func (l grantList) added(memo edit.Memo) (items []string) {
	for _, key := range slices.Sorted(maps.Keys(memo)) {
		if item, ok := strings.CutPrefix(key, l.prefix); ok {
			items = append(items, item)
		}
	}
	return items
}

func (l grantList) add(doc *edit.JSON, memo edit.Memo, items ...string) {
	for _, item := range l.missing(doc, items...) {
		doc.Append(l.path, item)
		memo[l.prefix+item] = ""
	}
}

// keepOnly removes the items that we added, but for these.
func (l grantList) keepOnly(doc *edit.JSON, memo edit.Memo, keep ...string) {
	for _, item := range l.added(memo) {
		if i := l.index(doc, item); i >= 0 && !slices.Contains(keep, item) {
			doc.Remove(l.path.Index(i))
			delete(memo, l.prefix+item)
		}
	}
}

// grant narrows an earlier release's grant, and with --allow adds today's.
func grant(j Job, doc *edit.JSON, memo edit.Memo, hooks []Hook) {
	if isTooWide(doc, memo, hooks) {
		for _, rule := range ourRules(doc, memo) {
			memo[allowList.prefix+rule] = ""
		}
		allowList.keepOnly(doc, memo, hostconfig.AllowRules()...)
		askList.add(doc, memo, hostconfig.AskRules()...)
		j.Say("the rules from an earlier --allow now cover only %s, and ask about --db, --text and --stdin", "cymbal "+strings.ReplaceAll(hostconfig.Queries, " ", ", "))
	}
	if !j.Allow {
		return
	}
	allowList.add(doc, memo, hostconfig.AllowRules()...)
	askList.add(doc, memo, hostconfig.AskRules()...)
	if !j.IsCommitted() && !j.Windows { // The path is this computer's, and Windows has no sandbox.
		writeList.keepOnly(doc, memo, hostconfig.Indexes())
		writeList.add(doc, memo, hostconfig.Indexes())
		memo[draft.FolderKey] = hostconfig.Indexes()
	}
}

// revoke removes what grant added, and the lists and objects that it made for that.
func revoke(doc *edit.JSON, memo edit.Memo) {
	for _, l := range []grantList{writeList, askList, allowList} {
		l.keepOnly(doc, memo)
		for path := l.path; len(path) > 0; path = path[:len(path)-1] {
			if doc.Made(path) && doc.IsEmpty(path) {
				doc.Remove(path)
			}
		}
	}
}

func ourRules(doc *edit.JSON, memo edit.Memo) []string {
	values, _ := edit.DecodeJSON(doc.String()) // The caller reports the document's error.
	return hostconfig.OurRules(hostconfig.Value{Any: values}, memo)
}

// isTooWide reports whether rules of ours allow more than today's grant does. Without our hooks
// or a memo to show that we were here, the rules are the user's.
func isTooWide(doc *edit.JSON, memo edit.Memo, hooks []Hook) bool {
	if !slices.ContainsFunc(hooks, Hook.runsOurs) && len(allowList.added(memo)) == 0 {
		return false
	}
	ours := ourRules(doc, memo)
	isRetired := func(rule string) bool { return !slices.Contains(hostconfig.AllowRules(), rule) }
	return slices.ContainsFunc(ours, isRetired) || len(ours) > 0 && len(askList.missing(doc, hostconfig.AskRules()...)) > 0
}

func (t Settings) inspectGrant(doc *edit.JSON, memo edit.Memo, hooks []Hook, seen *Inspection) {
	if isTooWide(doc, memo, hooks) {
		seen.Problems = append(seen.Problems, Broken.At(t.Path, "the rules from an earlier --allow let cymbal print or write files unasked", ""))
	}
	ours := serving(hooks, hookline.Events(t.Host)[0])
	guards := func(h Hook) bool {
		matches, _ := regexp.MatchString(h.Matcher, "Bash") // One that is broken matches nothing.
		return h.Event == "PreToolUse" && (matches || h.Matcher == "*")
	}
	if len(ourRules(doc, memo)) > 0 && len(ours) > 0 && !slices.ContainsFunc(ours, guards) {
		seen.Add(Pending, "the hook doesn't run before Bash, so it can't keep the rules from --allow to source files", "put it at PreToolUse, with Bash in its matcher")
	}
}

// hasAllGranted reports whether grant added rules, and each is still there.
func hasAllGranted(doc *edit.JSON, memo edit.Memo) bool {
	return len(allowList.added(memo)) > 0 && len(allowList.missing(doc, allowList.added(memo)...)) == 0
}
