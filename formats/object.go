package formats

import (
	"encoding/json"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// members are some of a JSON object's. They are picked out one by one because a struct
// costs the decoder more to set up than the rest of a call takes, and a map of
// everything would let the input choose how much memory is used.
type members map[string]json.RawMessage

// readMembers reads one object, and keeps the listed keys.
func readMembers(decoder *json.Decoder, keys wordlist.List) (members, error) {
	m := members{}
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	for decoder.More() {
		token, err := decoder.Token()
		var value json.RawMessage
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err != nil {
			return nil, err
		}
		if key, _ := token.(string); keys.Has(key) && string(value) != "null" {
			m[key] = value
		}
	}
	_, err := decoder.Token()
	return m, err
}

// first returns the first of some synonyms that is there.
func (m members) first(keys ...string) json.RawMessage {
	for _, key := range keys {
		if value := m[key]; value != nil {
			return value
		}
	}
	return nil
}

// text returns the first of some synonyms that is a string with something in it.
func (m members) text(keys ...string) (text string) {
	for _, key := range keys {
		if value := m[key]; value != nil && json.Unmarshal(value, &text) == nil && text != "" {
			break
		}
	}
	return text
}
