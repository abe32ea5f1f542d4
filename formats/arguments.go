package formats

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/internal/wordlist"
)

// arguments are a tool's. They are a map because hosts disagree on the name and the type of
// nearly every one. Its methods take the names that hosts have for one argument.
type arguments map[string]any

// decodeArguments reads a JSON object, which may come inside a string. What is malformed
// stays empty.
func decodeArguments(data []byte) (args arguments) {
	if inner := decodeText(data); inner != "" {
		data = []byte(inner)
	}
	if len(data) <= maxValue {
		_ = json.Unmarshal(data, &args)
	}
	return args
}

// first returns the first of some synonyms that is set.
func (a arguments) first(keys wordlist.List) any {
	for key := range strings.FieldsSeq(string(keys)) {
		if value := a[key]; value != nil && value != "" {
			return value
		}
	}
	return nil
}

func (a arguments) text(keys wordlist.List) string {
	text, _ := a.first(keys).(string)
	return text
}

func (a arguments) texts(keys wordlist.List) []string { return texts(a.first(keys)) }

// isOn reports whether any of some switches or counts is set.
func (a arguments) isOn(keys wordlist.List) bool {
	for key := range strings.FieldsSeq(string(keys)) {
		switch a[key] {
		case nil, false, 0.0, "", "0", "false":
		default:
			return true
		}
	}
	return false
}

// number reads a number, or one inside a string. It is clamped so that sums can't overflow.
func number(value any) (int, bool) {
	const limit = 1 << 29
	switch value := value.(type) {
	case float64:
		return int(max(-limit, min(value, limit))), true
	case string:
		n, err := strconv.Atoi(strings.TrimSpace(value))
		return max(-limit, min(n, limit)), err == nil
	}
	return 0, false
}

// list reads an array, an array inside a string, or a single value.
func list(value any) (items []any) {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		return value
	case string:
		if strings.HasPrefix(value, "[") && json.Unmarshal([]byte(value), &items) == nil {
			return items
		}
	}
	return []any{value}
}

func texts(value any) (out []string) {
	for _, item := range list(value) {
		if text, ok := item.(string); ok {
			out = append(out, text)
		}
	}
	return out
}
