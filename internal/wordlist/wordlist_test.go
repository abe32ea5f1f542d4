package wordlist

import "testing"

func TestFind(t *testing.T) {
	const list List = "first funcs func\n\t-e= last"
	tests := []struct {
		word string
		mark byte
		ok   bool
	}{
		{"first", 0, true},
		{"func", 0, true},
		{"last", 0, true},
		{"-e", '=', true},
		{"fun", 0, false},
		{"unc", 0, false},
		{"first funcs", 0, false},
		{"", 0, false},
	}
	for _, tt := range tests {
		if mark, ok := list.Find(tt.word, "="); mark != tt.mark || ok != tt.ok {
			t.Errorf("Find(%q) = %q, %v; want %q, %v", tt.word, mark, ok, tt.mark, tt.ok)
		}
	}
	if list.Has("-e") {
		t.Error(`Has("-e") took a mark for white space`)
	}
}
