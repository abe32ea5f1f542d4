package edit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

func madeKey(path Path) string  { return "made " + path.String() }
func emptyKey(path Path) string { return "empty " + path.String() }

// Made reports whether Add or Append made the value at path.
func (d *JSON) Made(path Path) bool { return d.memo.Has(madeKey(path)) }

// WasEmpty reports whether the container at path was there, empty, before we added to it.
func (d *JSON) WasEmpty(path Path) bool { return d.memo.Has(emptyKey(path)) }

// Add adds a member, and the objects that lead to it, unless it is there already.
func (d *JSON) Add(path Path, value any) {
	if d.find(path) != nil || d.err != nil {
		return
	}
	parent, key := path[:len(path)-1], path[len(path)-1]
	d.Add(parent, struct{}{})
	d.RequireObject(parent)
	d.insert(parent, key, value)
	d.memo[madeKey(path)] = ""
}

// Append adds an element to an array, which it makes if need be.
func (d *JSON) Append(path Path, value any) {
	d.Add(path, []any{})
	d.container(path, '[', "an array")
	d.insert(path, "", value)
}

// Replace puts value in the place of the one at path. Comments inside the old one stay.
func (d *JSON) Replace(path Path, value any) {
	d.liftComments(path)
	if v := d.find(path); v != nil {
		inline := !strings.Contains(d.Raw(path), "\n")
		d.load(d.text[:v.StartOffset] + d.render("", value, d.indentAt(v.StartOffset), inline) + d.text[v.EndOffset:])
	}
}

// insert adds a last item to a container, laid out like its neighbours.
func (d *JSON) insert(path Path, key string, value any) {
	v := d.find(path)
	if v == nil {
		return
	}
	text, eol, all := d.text, lineEnd(d.text), items(v)
	closing := v.EndOffset - 1
	indent, inline := d.indentAt(v.StartOffset)+d.indentUnit(), d.indentUnit() == ""
	if d.IsEmpty(path) {
		if !d.Made(path) {
			d.memo[emptyKey(path)] = text[v.StartOffset+1 : closing]
		}
		item := d.render(key, value, indent, inline)
		if !inline {
			item = eol + indent + item + eol + d.indentAt(v.StartOffset)
		}
		d.load(text[:v.StartOffset+1] + item + text[closing:])
		return
	}

	at := len(strings.TrimRight(text[:closing], blank)) // The new item goes after any comments.
	lineFollows := strings.Contains(text[at:closing], "\n")
	head, comma, end := text[:at], "", v.StartOffset
	if len(all) > 0 {
		last := all[len(all)-1]
		end = last.value.EndOffset
		inline = !bytes.Contains(last.first.BeforeExtra, []byte("\n"))
		indent = d.indentAt(last.first.StartOffset)
		if d.commaAfter(last) >= 0 {
			comma = ","
		} else {
			head = text[:end] + "," + text[end:at]
		}
	}
	separator := " "
	if !inline || lineFollows && strings.Contains(text[end:at], "//") {
		separator = eol + indent
		if lineFollows { // Blanks at the end of the last line stay on that line.
			stop := lineStop(text, at)
			head, at = head+text[at:stop], stop
		}
	}
	d.load(head + separator + d.render(key, value, indent, inline) + comma + text[at:])
}

// itemAt returns the items of the container that holds path, and the index of path among them.
func (d *JSON) itemAt(path Path) ([]item, int) {
	all := items(d.find(path[:len(path)-1]))
	return all, slices.IndexFunc(all, func(it item) bool { return it.key == path[len(path)-1] })
}

// liftComments copies the comments inside a value that is about to go to the lines before it.
func (d *JSON) liftComments(path Path) {
	if d.find(path) == nil {
		return
	}
	all, i := d.itemAt(path)
	at, lines := all[i].first.StartOffset, ""
	for _, comment := range comments(d.Raw(path)) {
		lines += comment + lineEnd(d.text) + d.indentAt(at)
	}
	d.load(d.text[:at] + lines + d.text[at:])
}

// Remove takes the value at path out of its container. Comments inside it stay.
func (d *JSON) Remove(path Path) {
	d.liftComments(path)
	if d.find(path) == nil {
		return
	}
	all, i := d.itemAt(path)
	text, it, parent := d.text, all[i], path[:len(path)-1]

	head, tail := text[:it.first.StartOffset], text[it.value.EndOffset:]
	if comma := d.commaAfter(it); comma >= 0 {
		tail = text[it.value.EndOffset:comma] + text[comma+1:]
	} else if i > 0 {
		comma = d.commaAfter(all[i-1])
		head = text[:comma] + text[comma+1:it.first.StartOffset]
	}
	head = strings.TrimRight(head, " \t")
	endsLine := IsBlank(tail[:lineStop(tail, 0)])
	switch {
	case i == 0 && len(all) > 1 && !endsLine: // The next item on the line takes its place.
		head, tail = text[:it.first.StartOffset], strings.TrimLeft(tail, " ")
	case endsLine || !bytes.Contains(it.first.BeforeExtra, []byte("//")):
		head = trimLineEnd(head)
	}
	d.load(head + tail)

	if v := d.find(parent); d.IsEmpty(parent) {
		d.load(d.text[:v.StartOffset+1] + d.memo[emptyKey(parent)] + d.text[v.EndOffset-1:])
	}
}

// render writes a value, as a member if it has a key.
func (d *JSON) render(key string, value any, indent string, inline bool) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if key != "" {
		out.WriteString(string(hujson.String(key)) + ": ")
	}
	if !inline {
		encoder.SetIndent(indent, d.indentUnit())
	}
	if err := encoder.Encode(value); err != nil {
		d.err = err
	}
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", lineEnd(d.text))
}

func (d *JSON) indentAt(offset int) string {
	line := d.text[lineStart(d.text, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentUnit returns one level of the document's indentation, or "" if it has none.
func (d *JSON) indentUnit() string {
	all := items(&d.root)
	if len(all) == 0 {
		return "  "
	}
	return strings.TrimPrefix(d.indentAt(all[0].first.StartOffset), d.indentAt(d.root.StartOffset))
}
