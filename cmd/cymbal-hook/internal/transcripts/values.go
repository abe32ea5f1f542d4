package transcripts

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The types in this file decode values whose shape varies between a host's records
// and releases. Each takes a shape that it doesn't know as empty.

// A text is a string, a part with the key "text", or a list of those.
type text string

func (t *text) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return t.readPart(decoder)
	}
	var parts []string
	err := eachElement(decoder, func() error {
		var part text
		err := part.readPart(decoder)
		if part != "" && len(parts) < maxLength {
			parts = append(parts, string(part))
		}
		return err
	})
	*t = text(strings.Join(parts, ""))
	return err
}

func (t *text) readPart(decoder *jsontext.Decoder) error {
	switch decoder.PeekKind() {
	case '"':
		return json.UnmarshalDecode(decoder, (*string)(t))
	case '{':
		var part struct {
			Text text `json:"text"`
		}
		err := json.UnmarshalDecode(decoder, &part)
		*t = part.Text
		return err
	}
	return decoder.SkipValue()
}

// maxLength bounds arrays, since an element takes far more room in memory than the
// shortest one takes in a file.
const maxLength = 10_000

// A list is an array.
type list[T any] []T

func (l *list[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	return eachElement(decoder, func() error {
		if len(*l) == maxLength {
			return errors.New("the list is too long")
		}
		var element T
		err := json.UnmarshalDecode(decoder, &element)
		*l = append(*l, element)
		return err
	})
}

// eachElement calls read for each element of the next value, or skips the value if
// it isn't an array.
func eachElement(decoder *jsontext.Decoder, read func() error) error {
	if decoder.PeekKind() != '[' {
		return decoder.SkipValue()
	}
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		err = read()
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

// A maybe is an object, where other records have another type under the same key.
type maybe[T any] struct{ value T }

func (m *maybe[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '{' {
		return decoder.SkipValue()
	}
	return json.UnmarshalDecode(decoder, &m.value)
}

// present is true if its key is there, whatever the value.
type present bool

func (p *present) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	*p = true
	return decoder.SkipValue()
}

// A timestamp is a time in RFC 3339, or in milliseconds since 1970.
type timestamp struct{ time time.Time }

func (t *timestamp) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	if value.Kind() == '"' {
		t.time, _ = time.Parse(time.RFC3339, strings.Trim(string(value), `"`))
	} else if milliseconds, err := strconv.ParseInt(string(value), 10, 64); err == nil {
		t.time = time.UnixMilli(milliseconds)
	}
	return err
}

// numberAfter finds the first line of text that starts with prefix, and returns the
// number that ends it. Some hosts record an exit code in no other way.
func numberAfter(text, prefix string) (n int, ok bool) {
	for line := range strings.Lines(text) {
		if rest, found := strings.CutPrefix(line, prefix); found {
			n, err := strconv.Atoi(strings.TrimSpace(rest))
			return n, err == nil
		}
	}
	return 0, false
}

func containsAny(text string, phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}
