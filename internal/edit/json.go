package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// A Path leads to a value in a JSON document, by keys and array indexes.
type Path []string

// Key returns the path of a member.
func (p Path) Key(key string) Path { return append(slices.Clip(p), key) }

// Index returns the path of an element.
func (p Path) Index(i int) Path { return p.Key(strconv.Itoa(i)) }

func (p Path) String() string { return strings.Join(p, ".") }

// A JSON is a document, which may have comments and trailing commas. After the
// first error its methods do nothing, and Err returns that error.
type JSON struct {
	text string
	root hujson.Value
	memo Memo
	err  error
	// children indexes the containers that have been searched, so that a walk over a large
	// one takes linear time.
	children map[*hujson.Value]map[string][]item
}

// ParseJSON parses a document whose root is an object. Blank text counts as {}.
func ParseJSON(text string, memo Memo) *JSON {
	if IsBlank(text) {
		text = "{}" + lineEnd(text)
	}
	d := &JSON{memo: memo, err: checkNesting(text, "[", "{")}
	d.load(text)
	d.RequireObject(nil)
	return d
}

// DecodeJSON returns the values in a document that [ParseJSON] accepts.
func DecodeJSON(text string) (values map[string]any, err error) {
	d := ParseJSON(text, nil)
	if d.err != nil {
		return nil, d.err
	}
	err = json.Unmarshal(d.Value(nil), &values)
	return values, err
}

func (d *JSON) load(text string) {
	if d.err != nil {
		return
	}
	root, err := hujson.Parse([]byte(text + "\n")) // Hosts accept a last comment without a newline, and hujson doesn't.
	if err != nil {
		d.err = errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
		return
	}
	d.text, d.root, d.children = text, root, map[*hujson.Value]map[string][]item{}
}

// Err returns the first error.
func (d *JSON) Err() error { return d.err }

// String returns the document's text.
func (d *JSON) String() string { return d.text }

// ErrorAt returns an error with the position of a value.
func (d *JSON) ErrorAt(path Path, format string, args ...any) error {
	v := d.find(path)
	if v == nil {
		return d.err
	}
	return errorAt(d.text, v.StartOffset, format, args...)
}

// An item is an element of an array or a member of an object.
type item struct {
	key   string
	first *hujson.Value // the member's name, or else the value
	value *hujson.Value
}

func items(v *hujson.Value) (all []item) {
	switch container := v.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			m := &container.Members[i]
			all = append(all, item{m.Name.Value.(hujson.Literal).String(), &m.Name, &m.Value})
		}
	case *hujson.Array:
		for i := range container.Elements {
			all = append(all, item{strconv.Itoa(i), &container.Elements[i], &container.Elements[i]})
		}
	}
	return all
}

// find returns the value at path, or nil.
func (d *JSON) find(path Path) *hujson.Value {
	if d.err != nil {
		return nil
	}
	v := &d.root
	for _, key := range path {
		if d.children[v] == nil {
			d.children[v] = map[string][]item{}
			for _, it := range items(v) {
				d.children[v][it.key] = append(d.children[v][it.key], it)
			}
		}
		found := d.children[v][key]
		if len(found) > 1 { // Programs disagree on which one counts.
			d.err = errorAt(d.text, found[1].first.StartOffset, "the key %q appears twice", key)
		}
		if len(found) != 1 {
			return nil
		}
		v = found[0].value
	}
	return v
}

// container returns the items at path, and fails if something else is there.
func (d *JSON) container(path Path, kind hujson.Kind, want string) []item {
	v := d.find(path)
	if v == nil {
		return nil
	}
	if v.Value.Kind() != kind {
		name := "the top level"
		if len(path) > 0 {
			name = fmt.Sprintf("%q", path)
		}
		d.err = d.ErrorAt(path, "%s must be %s", name, want)
		return nil
	}
	return items(v)
}

// RequireObject fails the document if there is a value at path that isn't an object.
func (d *JSON) RequireObject(path Path) { d.container(path, '{', "an object") }

// Keys returns the keys of the object at path. If there is a value, it must be one.
func (d *JSON) Keys(path Path) (keys []string) {
	for _, it := range d.container(path, '{', "an object") {
		keys = append(keys, it.key)
	}
	return keys
}

// Len returns the length of the array at path. If there is a value, it must be one.
func (d *JSON) Len(path Path) int { return len(d.container(path, '[', "an array")) }

// Raw returns the text of the value at path, or "".
func (d *JSON) Raw(path Path) string {
	if v := d.find(path); v != nil {
		return d.text[v.StartOffset:v.EndOffset]
	}
	return ""
}

// Value returns the value at path in a form that Append can put elsewhere. Comments
// inside it are left out.
func (d *JSON) Value(path Path) json.RawMessage {
	standard, _ := hujson.Standardize([]byte(d.Raw(path))) // It is a part of a valid document.
	return standard
}

// Text returns the string at path, or "" if there is none.
func (d *JSON) Text(path Path) string {
	if v := d.find(path); v != nil && v.Value.Kind() == '"' {
		return v.Value.(hujson.Literal).String()
	}
	return ""
}

// IsEmpty reports whether the value at path is a container with nothing in it, not
// even a comment.
func (d *JSON) IsEmpty(path Path) bool {
	raw := d.Raw(path)
	return raw != "" && (raw[0] == '{' || raw[0] == '[') && IsBlank(raw[1:len(raw)-1])
}

// HasComments reports whether the document has any.
func (d *JSON) HasComments() bool { return len(comments(d.text)) > 0 }

// HasTrailingComma reports whether any container's last item has a comma after it.
func (d *JSON) HasTrailingComma() bool {
	for v := range d.root.All() {
		if all := items(v); len(all) > 0 && d.commaAfter(all[len(all)-1]) >= 0 {
			return true
		}
	}
	return false
}

// comments returns those in a valid text, in order. The pattern takes strings too, to pass over them.
func comments(text string) []string {
	found := regexp.MustCompile(`"(\\.|[^"\\])*"|//[^\r\n]*|(?s:/\*.*?\*/)`).FindAllString(text, -1)
	return slices.DeleteFunc(found, func(match string) bool { return match[0] == '"' })
}

// commaAfter returns the offset of the comma that follows an item, or -1.
func (d *JSON) commaAfter(it item) int {
	if i := it.value.EndOffset + len(it.value.AfterExtra); d.text[i] == ',' {
		return i
	}
	return -1
}
