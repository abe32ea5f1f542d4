package edit

import (
	"slices"
	"strconv"
	"strings"
)

// The keys in a YAMLList's memo.
const (
	addedKey  = "key"    // the items, if we added the key
	scalarKey = "scalar" // we turned a string into a list
	nullKey   = "null"   // the key had no value
)

// With returns the file with item in the list. A new key gets the inherited items too.
func (l YAMLList) With(item string, inherited []string, memo Memo) (string, error) {
	if slices.Contains(l.Items, item) {
		return l.text, nil
	}
	text, eol, want := l.text, lineEnd(l.text), append(slices.Clip(l.Items), item)
	last := span{l.start, l.start}
	if len(l.spans) > 0 {
		last = l.spans[len(l.spans)-1]
	}
	switch stop := lineStop(text, max(last.end, 0)); {
	case !l.Exists():
		want = append(slices.Clip(inherited), item)
		memo[addedKey] = strings.Join(want, "\n")
		lines := l.key + ":"
		for _, item := range want {
			lines += eol + "  - " + quoteYAML(item)
		}
		if text == "" || strings.HasSuffix(text, "\n") {
			text += lines + eol
		} else {
			text += eol + lines
		}
	case l.isScalar:
		memo[scalarKey] = ""
		text = text[:last.start] + "[" + text[last.start:last.end] + ", " + quoteYAML(item) + "]" + text[last.end:]
	case l.open > 0 && len(l.Items) == 0:
		text = text[:l.open] + quoteYAML(item) + text[l.open:]
	case l.open > 0:
		text = text[:last.end] + ", " + quoteYAML(item) + text[last.end:]
	case len(l.Items) == 0:
		memo[nullKey] = ""
		text = text[:stop] + eol + "  - " + quoteYAML(item) + text[stop:]
	default:
		text = text[:stop] + eol + text[lineStart(text, last.start):last.start] + quoteYAML(item) + text[stop:]
	}
	// YAML has too many layouts to foresee, so prove that the edit can be undone.
	if after, err := FindYAMLList(text, l.key); err != nil || !slices.Equal(after.Items, want) || after.Without(item, memo) != l.text {
		return "", errorAt(l.text, max(l.start, 0), "can't add to %q in this layout; write it as a list at the left margin, with a line for each item", l.key)
	}
	return text, nil
}

func quoteYAML(item string) string {
	if strings.Trim(item, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789~/._-") == "" && strings.ContainsAny(item, "./") {
		return item
	}
	return strconv.Quote(item)
}

// Without returns the file without item, and without the key if it was only for that.
func (l YAMLList) Without(item string, memo Memo) string {
	i := slices.Index(l.Items, item)
	if i < 0 {
		return l.text
	}
	text, ours := l.text, l.spans[i]
	switch {
	case l.open > 0 && len(l.Items) == 2 && i == 1 && memo.Has(scalarKey) && strings.HasPrefix(text[ours.end:], "]"):
		return text[:l.open-1] + text[l.open:l.spans[0].end] + text[ours.end+1:]
	case l.open > 0:
		return withoutItem(text, ours)
	case memo[addedKey] == strings.Join(l.Items, "\n"), len(l.Items) == 1 && !memo.Has(nullKey):
		for _, s := range slices.Backward(l.spans) {
			if lineStart(text, s.start) != lineStart(text, l.start) {
				text = withoutLine(text, s.start)
			}
		}
		return withoutLine(text, l.start)
	}
	return withoutLine(text, ours.start)
}

// withoutLine drops a line, but for any comment that the user has put on it.
func withoutLine(text string, offset int) string {
	start, stop := lineStart(text, offset), lineStop(text, offset)
	if comment := strings.Index(text[offset:stop], " #"); comment >= 0 {
		return text[:start] + text[offset+comment+1:]
	}
	if start == 0 {
		return text[stop+strings.IndexByte(text[stop:], '\n')+1:]
	}
	return trimLineEnd(text[:start]) + text[stop:]
}
