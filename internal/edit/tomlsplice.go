package edit

import (
	"fmt"
	"slices"
	"strings"
)

// The keys in a TOMLList's memo. Each holds the text that With added.
const (
	tableKey = "table" // the header, with the key
	pairKey  = "pair"  // the key, with its value
)

// With returns the file with item in the list.
func (l TOMLList) With(item string, memo Memo) (string, error) {
	if slices.Contains(l.Items, item) {
		return l.text, nil
	}
	text, eol, quoted := l.text, lineEnd(l.text), QuoteTOML(item)
	pair := l.key + " = [" + quoted + "]"
	var at int
	var added string
	switch {
	case len(l.spans) > 0: // The item goes first, spaced as the present first one is.
		at, added = l.spans[0].start, quoted+", "
		if indent := text[lineStart(text, at):at]; IsBlank(indent) {
			added = quoted + "," + eol + indent
		}
	case l.open > 0:
		at, added = l.open, quoted
	case l.inline > 0:
		at, added = l.inline, pair
		if !strings.HasPrefix(strings.TrimLeft(text[at:], blank), "}") {
			added = " " + pair + ","
		}
		memo[pairKey] = added
	case l.headerEnd > 0:
		at, added = lineStop(text, l.headerEnd), eol+pair
		memo[pairKey] = added
	case l.dottedEnd > 0:
		at, added = lineStop(text, l.dottedEnd), eol+l.table+"."+pair
		memo[pairKey] = added
	default:
		at, added = len(text), "["+l.table+"]"+eol+pair+eol
		if text != "" {
			added = eol + added
		}
		memo[tableKey], memo[pairKey] = added, eol+pair
	}
	text = text[:at] + added + text[at:]
	// TOML has too many layouts to foresee, so prove that the edit is right and can be undone.
	after, err := FindTOMLList(text, l.table, l.key)
	if err != nil || !slices.Contains(after.Items, item) || after.Without(item, memo) != l.text {
		return "", fmt.Errorf("can't add to %s.%s in this layout; add %s to it yourself", l.table, l.key, quoted)
	}
	return text, nil
}

// Without returns the file without item, and without the key and the table if With made
// them and they hold nothing else.
func (l TOMLList) Without(item string, memo Memo) string {
	i := slices.Index(l.Items, item)
	if i < 0 {
		return l.text
	}
	ours := l.spans[i]
	added := strings.ReplaceAll(strings.ReplaceAll(memo[pairKey], "\r\n", "\n"), "\n", lineEnd(l.text))
	start := ours.start - strings.Index(added, l.text[ours.start:ours.end])
	if added != "" && start >= 0 && strings.HasPrefix(l.text[start:], added) {
		rest, err := FindTOMLList(l.text[:start]+l.text[start+len(added):], l.table, l.key)
		if err == nil {
			return rest.withoutEmptyTable(memo)
		}
	}
	rest := withoutItem(l.text, ours)
	if _, err := DecodeTOML(rest); err != nil {
		return l.text // A comment stands between the item and its comma.
	}
	return rest
}

// withoutEmptyTable returns the file without the table's header, if With made the table and
// it is empty. A comment on that line stays.
func (l TOMLList) withoutEmptyTable(memo Memo) string {
	if !memo.Has(tableKey) || l.hasOthers || l.headerEnd == 0 {
		return l.text
	}
	head := l.text[:lineStart(l.text, l.headerEnd)]
	_, tail, _ := strings.Cut(l.text[l.headerEnd:], "]")
	tail = strings.TrimPrefix(strings.TrimLeft(tail, " \t\r"), "\n")
	// With put a line end before the header. It stays where it now parts two lines.
	if !strings.HasPrefix(memo[tableKey], "[") && (tail == "" || strings.HasSuffix(trimLineEnd(head), "\n")) {
		head = trimLineEnd(head)
	}
	return head + tail
}
