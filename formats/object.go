package formats

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// members are some of a JSON object's, each still encoded.
//
// They are cut out of the stream here, and not by encoding/json, which holds each value
// in memory and scans it twice. A payload may carry megabytes of a tool's output, and
// that would take more time and memory than a hook may use.
type members map[string]json.RawMessage

const (
	maxMembers = 256
	// maxValue holds the longest command line that is analyzed, with every byte escaped.
	maxValue = 1 << 20
	// maxKept bounds what all the kept values of an object take.
	maxKept = 3 * maxValue
	// maxChecked is the size up to which a value that isn't kept is checked to be JSON.
	maxChecked = 4 << 10
)

var (
	errMalformed   = errors.New("a key or a value is malformed")
	errManyMembers = errors.New("past a limit: the payload has more than 256 keys")
)

// readMembers reads one object, and keeps the members that are wanted and not null.
// A value that is too large is kept as an empty one, which is not nil.
func readMembers(in *bufio.Reader, wanted func(key string) bool) (members, error) {
	m, room := members{}, maxKept
	if c, err := nextByte(in); err != nil || c != '{' {
		return nil, errMalformed
	}
	for n := range maxMembers {
		key, end, err := scan(in, maxChecked)
		if err != nil {
			return nil, err
		}
		key = bytes.Trim(key, space)
		if isEmptyObject := n == 0 && len(key) == 0 && end == '}'; isEmptyObject {
			return m, nil
		}
		if end != ':' || !bytes.HasPrefix(key, []byte(`"`)) || !json.Valid(key) {
			return nil, errMalformed
		}
		name, limit := decodeText(key), maxChecked
		keep := wanted(name)
		if keep {
			limit = min(maxValue, room)
		}
		value, end, err := scan(in, limit)
		if err != nil {
			return nil, err
		}
		if end == ':' || value != nil && !json.Valid(value) {
			return nil, errMalformed
		}
		if keep {
			room -= len(value)
			if value = bytes.Trim(value, space); string(value) != "null" {
				m[name] = append(json.RawMessage{}, value...)
			}
		}
		if end == '}' {
			return m, nil
		}
	}
	return nil, errManyMembers
}

// scan reads up to the colon, comma or brace that ends a key or a value, and returns
// both. Past the limit it only follows the strings and brackets, and the text is nil.
func scan(in *bufio.Reader, limit int) (text []byte, end byte, err error) {
	var at position
	text = []byte{}
	for {
		if _, err := in.Peek(1); errors.Is(err, io.EOF) {
			return nil, 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, 0, err
		}
		chunk, _ := in.Peek(in.Buffered()) // What is buffered can be peeked at, and discarded.
		n := at.advance(chunk)
		if text != nil && len(text)+n <= limit {
			text = append(text, chunk[:n]...)
		} else {
			text = nil
		}
		if _, _ = in.Discard(n); n < len(chunk) {
			end, err = in.ReadByte()
			return text, end, err
		}
	}
}

// A position is how deep a scan is in brackets and strings.
type position struct {
	depth             int
	inString, escaped bool
}

// advance returns the index of the byte that ends the key or value, or else len(chunk).
func (p *position) advance(chunk []byte) int {
	i := 0
	if p.escaped {
		i, p.escaped = 1, false
	}
	for ; i < len(chunk); i++ {
		if p.inString {
			for i < len(chunk) && chunk[i] != '"' {
				if chunk[i] == '\\' {
					i++
				}
				i++
			}
			// A backslash at the very end escapes the first byte of the next chunk.
			p.inString, p.escaped = i >= len(chunk), i > len(chunk)
			continue
		}
		switch c := chunk[i]; {
		case c == '"':
			p.inString = true
		case p.depth == 0 && (c == ':' || c == ',' || c == '}'):
			return i
		case c == '{' || c == '[':
			p.depth++
		case c == '}' || c == ']':
			p.depth--
		}
	}
	return len(chunk)
}

// first returns the first of some synonyms that is set. A dot in a key leads into an object.
func (m members) first(keys wordlist.List) json.RawMessage {
	for key := range strings.FieldsSeq(string(keys)) {
		outer, inner, nested := strings.Cut(key, ".")
		value := m[outer]
		if nested && len(value) > 0 {
			object, _ := readMembers(bufio.NewReader(bytes.NewReader(value)), func(key string) bool { return key == inner })
			value = object[inner]
		}
		if value != nil && string(value) != `""` {
			return value
		}
	}
	return nil
}

// decodeText returns a JSON string's text, or "" for any other value.
func decodeText(value []byte) (text string) {
	switch {
	case len(value) < 2 || value[0] != '"':
	case bytes.IndexByte(value, '\\') < 0: // the usual case needs no decoder
		text = string(value[1 : len(value)-1])
	default:
		_ = json.Unmarshal(value, &text) // what is malformed stays empty
	}
	return text
}
