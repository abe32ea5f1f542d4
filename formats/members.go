package formats

import (
	"bytes"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// members are those of a JSON object, each still encoded.
type members map[string]jsontext.Value

// readMembers reads one object, and nothing after it. It leaves out nulls, and the objects
// and arrays that aren't wanted, which may be large.
func readMembers(in io.Reader, isWanted func(key string) bool) (members, error) {
	decoder := jsontext.NewDecoder(in, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if token, err := decoder.ReadToken(); token.Kind() != '{' {
		return nil, err
	}
	m := members{}
	for range maxItems + 1 {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return m, err
		}
		key := token.String()
		var value jsontext.Value
		if kind := decoder.PeekKind(); kind == 'n' || (kind == '{' || kind == '[') && !isWanted(key) {
			err = decoder.SkipValue()
		} else {
			value, err = decoder.ReadValue()
		}
		if err != nil {
			return nil, err
		}
		m[key] = bytes.Clone(value)
	}
	return nil, errManyItems
}

// isFieldKey reports whether any host sends a field under this key, or inside it.
func isFieldKey(key string) bool {
	for i := range protocol.Hosts {
		for _, keys := range protocol.Hosts[i].Keys {
			if _, ok := keys.Find(key, "."); ok {
				return true
			}
		}
	}
	return false
}

// field returns a field's value under the sender's keys, or else under any host's.
func (m members) field(sender *protocol.Host, field protocol.Field) (value jsontext.Value) {
	if sender != nil {
		value = m.first(sender.Keys[field])
	}
	for i := 0; value == nil && i < len(protocol.Hosts); i++ {
		value = m.first(protocol.Hosts[i].Keys[field])
	}
	return value
}

// first returns the first of some synonyms that is set. A dot in a key leads into an object.
func (m members) first(keys wordlist.List) jsontext.Value {
	for key := range strings.FieldsSeq(string(keys)) {
		outer, inner, nested := strings.Cut(key, ".")
		value := m[outer]
		if nested && value != nil {
			object, _ := readMembers(bytes.NewBuffer(value), func(key string) bool { return key == inner }) // or else it is nil
			value = object[inner]
		}
		if value != nil && string(value) != `""` {
			return value
		}
	}
	return nil
}

// decodeText returns a JSON string's text, or "" for any other value.
func decodeText(value jsontext.Value) string {
	if value.Kind() != '"' || len(value) > maxValue {
		return ""
	}
	text, _ := jsontext.AppendUnquote(nil, bytes.Trim(value, space)) // It replaces what isn't UTF-8.
	return string(text)
}
