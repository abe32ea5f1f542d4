package formats

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// An object is a payload, or a tool's arguments. It is a map because hosts disagree on the
// name and the type of nearly every member. Its methods take the names that hosts have for one.
type object map[string]value

// A value is a piece of valid JSON. One that is missing or of another type reads as empty.
type value = gjson.Result

// parse returns the value in some JSON, which is empty if that is malformed.
func parse(text []byte) value {
	if !json.Valid(text) {
		return value{}
	}
	return gjson.ParseBytes(text)
}

// unwrap returns the object or the array that a host has put inside a string, or else v.
func unwrap(v value) value {
	if inner := parse([]byte(v.Str)); inner.Type == gjson.JSON {
		return inner
	}
	return v
}

func (o object) has(key string) bool {
	_, ok := o[key]
	return ok && key != ""
}

// first returns the first of some synonyms that is set. A dot in a key leads into an object.
func (o object) first(keys wordlist.List) value {
	for key := range strings.FieldsSeq(string(keys)) {
		outer, inner, isNested := strings.Cut(key, ".")
		v := o[outer]
		if isNested {
			v = v.Get(inner)
		}
		if v.Type != gjson.Null && v.Raw != `""` {
			return v
		}
	}
	return value{}
}

func (o object) text(keys wordlist.List) string {
	return strings.ToValidUTF8(o.first(keys).Str, "\uFFFD")
}

// texts returns the strings in an array, or a single one.
func (o object) texts(keys wordlist.List) (all []string) {
	for _, item := range unwrap(o.first(keys)).Array() {
		if item.Type == gjson.String {
			all = append(all, item.Str)
		}
	}
	return all
}

// isOn reports whether any of some switches or counts is set.
func (o object) isOn(keys wordlist.List) bool {
	for key := range strings.FieldsSeq(string(keys)) {
		if o[key].Bool() || o[key].Int() != 0 {
			return true
		}
	}
	return false
}

// number reads a number, or one inside a string. It is clamped so that sums can't overflow.
func number(v value) (int, bool) {
	const limit = 1 << 29
	n, err := strconv.ParseFloat(strings.TrimSpace(v.String()), 64)
	if err != nil || math.IsNaN(n) {
		return 0, false
	}
	return int(max(-limit, min(n, limit))), true
}
