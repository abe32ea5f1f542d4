package edit

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAppendThenRemove(t *testing.T) {
	tests := []struct{ name, before, after string }{
		{"empty list", "{\n\t\"a\": []\n}\n", "{\n\t\"a\": [\n\t\t{\n\t\t\t\"x\": \"<&>\"\n\t\t}\n\t]\n}\n"},
		{"spaced empty list", `{"a": [ ]}`, `{"a": [{"x":"<&>"}]}`},
		{"one line", `{"a":[1.50 ],"b":2}`, `{"a":[1.50, {"x":"<&>"} ],"b":2}`},
		{"CRLF", "{\r\n \"a\": [\r\n  1  \r\n ]\r\n}", "{\r\n \"a\": [\r\n  1,  \r\n  {\r\n   \"x\": \"<&>\"\r\n  }\r\n ]\r\n}"},
		{"comment", "{\"a\": [1 // one\n]}", "{\"a\": [1, // one\n{\"x\":\"<&>\"}\n]}"},
		{"last comment", `{"a": [1]} // end`, `{"a": [1, {"x":"<&>"}]} // end`},
		{"trailing comma", `{"a": [1, /* one */]}`, `{"a": [1, /* one */ {"x":"<&>"},]}`},
	}
	for _, tt := range tests {
		doc, list := ParseJSON(tt.before, Memo{}), Path{"a"}
		doc.Append(list, map[string]string{"x": "<&>"})
		if diff := cmp.Diff(tt.after, doc.String()); diff != "" || doc.Err() != nil {
			t.Errorf("%s: %v (-want +got):\n%s", tt.name, doc.Err(), diff)
		}
		doc.Remove(list.Index(doc.Len(list) - 1))
		if diff := cmp.Diff(tt.before, doc.String()); diff != "" {
			t.Errorf("%s, undone (-want +got):\n%s", tt.name, diff)
		}
	}
}

func TestRemoveKeepsNeighbours(t *testing.T) {
	for before, after := range map[string]string{
		`{"x": 0, "b": 1}`:                        `{"b": 1}`,
		`{"a": 1, "x": 0, "b": 1}`:                `{"a": 1, "b": 1}`,
		"{\n  \"x\": 0,\n  \"b\": 1\n}":           "{\n  \"b\": 1\n}",
		"{\"a\": 1, // a\n \"x\": 0}":             "{\"a\": 1 // a\n}",
		"{\n  // mine\n  \"x\": 0 // too\n}":      "{\n  // mine\n // too\n}",
		"{\n  \"a\": 1,\n  \"x\": 0, \"b\": 2\n}": "{\n  \"a\": 1, \"b\": 2\n}",
	} {
		doc := ParseJSON(before, Memo{})
		doc.Remove(Path{"x"})
		if diff := cmp.Diff(after, doc.String()); diff != "" || doc.Err() != nil {
			t.Errorf("%s: %v (-want +got):\n%s", before, doc.Err(), diff)
		}
	}
}

func TestRemoveKeepsTheCommentsInside(t *testing.T) {
	doc := ParseJSON("{\n  \"x\": [{ // one\n    \"k\" /* two */ : \"\\\"//\"\n    // three\n  }],\n  \"b\": 1\n}", Memo{})
	doc.Remove(Path{"x"})
	if diff := cmp.Diff("{\n  // one\n  /* two */\n  // three\n  \"b\": 1\n}", doc.String()); diff != "" {
		t.Errorf("%v (-want +got):\n%s", doc.Err(), diff)
	}
}

func TestJSONErrors(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": [}":           "line 2, column 9",
		`[]`:                       "line 1, column 1: the top level must be an object",
		"{\n  \"a\": null}":        `line 2, column 8: "a" must be an array`,
		`{"a": [], "a": []}`:       `line 1, column 11: the key "a" appears twice`,
		strings.Repeat("[", 1<<20): "more than 10000 lists and objects",
	} {
		doc := ParseJSON(text, Memo{})
		if doc.Append(Path{"a"}, 1); doc.Err() == nil || !strings.Contains(doc.Err().Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, doc.Err(), want)
		}
	}
	deepest := `{"a": ` + strings.Repeat("[", maxContainers-1) + strings.Repeat("]", maxContainers-1) + "}"
	if _, err := DecodeJSON(deepest); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}
