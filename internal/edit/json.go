package edit

import (
	"encoding/json"
	"errors"
	"fmt"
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
	// members indexes the objects that have been searched, so that a walk over a large
	// one takes linear time.
	members map[*hujson.Object]map[string][]item
}

const maxBrackets = 10_000

// ParseJSON parses a document whose root is an object. Blank text counts as {}.
func ParseJSON(text string, memo Memo) *JSON {
	if IsBlank(text) {
		text = "{}" + lineEnd(text)
	}
	d := &JSON{memo: memo}
	// The parser recurses without a bound, and a file can't nest deeper than it has brackets.
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		d.err = fmt.Errorf("it has more than %d opening brackets", maxBrackets)
		return d
	}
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
	root, err := hujson.Parse([]byte(text))
	if err != nil { // Hosts accept a last comment without a newline, and hujson doesn't.
		if ended, stillBad := hujson.Parse([]byte(text + "\n")); stillBad == nil {
			root, err = ended, nil
		}
	}
	if err != nil {
		d.err = errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
		return
	}
	d.text, d.root, d.members = text, root, map[*hujson.Object]map[string][]item{}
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
	v := &d.root
	for _, key := range path {
		if d.err != nil || v == nil {
			return nil
		}
		v = d.child(v, key)
	}
	if d.err != nil {
		return nil
	}
	return v
}

func (d *JSON) child(v *hujson.Value, key string) *hujson.Value {
	switch container := v.Value.(type) {
	case *hujson.Array:
		if i, err := strconv.Atoi(key); err == nil && i < len(container.Elements) {
			return &container.Elements[i]
		}
	case *hujson.Object:
		if d.members[container] == nil {
			d.members[container] = map[string][]item{}
			for _, it := range items(v) {
				d.members[container][it.key] = append(d.members[container][it.key], it)
			}
		}
		found := d.members[container][key]
		if len(found) > 1 { // Programs disagree on which one counts.
			d.err = errorAt(d.text, found[1].first.StartOffset, "the key %q appears twice", key)
		}
		if len(found) > 0 {
			return found[0].value
		}
	}
	return nil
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
func (d *JSON) HasComments() bool {
	return len(comments(&d.root)) > 0 || !IsBlank(string(d.root.BeforeExtra)+string(d.root.AfterExtra))
}

// HasTrailingComma reports whether any container's last item has a comma after it.
func (d *JSON) HasTrailingComma() bool {
	for v := range d.root.All() {
		if all := items(v); len(all) > 0 && d.commaAfter(all[len(all)-1]) >= 0 {
			return true
		}
	}
	return false
}

// comments returns those between a container's brackets, in order.
func comments(v *hujson.Value) (found []string) {
	add := func(extra hujson.Extra) {
		if !IsBlank(string(extra)) {
			found = append(found, strings.Trim(string(extra), blank))
		}
	}
	for _, it := range items(v) {
		for _, part := range slices.Compact([]*hujson.Value{it.first, it.value}) {
			add(part.BeforeExtra)
			found = append(found, comments(part)...)
			add(part.AfterExtra)
		}
	}
	add(closingExtra(v))
	return found
}

// closingExtra returns the space and comments before a container's closing bracket.
func closingExtra(v *hujson.Value) hujson.Extra {
	switch container := v.Value.(type) {
	case *hujson.Object:
		return container.AfterExtra
	case *hujson.Array:
		return container.AfterExtra
	}
	return nil
}

// commaAfter returns the offset of the comma that follows an item, or -1.
func (d *JSON) commaAfter(it item) int {
	if i := it.value.EndOffset + len(it.value.AfterExtra); d.text[i] == ',' {
		return i
	}
	return -1
}
