package pattern

import (
	"slices"
	"strings"
	"testing"
)

func TestEachFormDecidesItsExample(t *testing.T) {
	for i, form := range forms {
		shape := Shapes(form.example, Basic)[0]
		if first, _ := firstForm(tokenize(shape)); first != i {
			t.Errorf("%s: matched by form %d, want %d (%s)", form.example, first, i, form.template)
		}
		if got := Read(shape).Question; got != form.question {
			t.Errorf("%s: asks %q, want %q", form.example, got, form.question)
		}
	}
}

// A misspelt class would be taken for a literal word, and so match nothing but itself.
func TestTemplatesNameOnlyClassesThatExist(t *testing.T) {
	samples := tokenize("pub fn class type var int test * a " + markGap + " x.FindUser ISink!")
	for _, form := range forms {
		for element := range strings.FieldsSeq(form.template) {
			for class := range strings.SplitSeq(strings.TrimRight(element, "?*+"), "|") {
				isMember := func(t token) bool { return new(matcher).is(class, t) }
				if startsUpper(class) && class != "TAIL" && !slices.ContainsFunc(samples, isMember) {
					t.Errorf("%s: there is no class %s", form.template, class)
				}
			}
		}
	}
}

func TestMatcher(t *testing.T) {
	tests := []struct {
		pattern, line string
		want          bool
	}{
		{`func \(s \*Store\) Rewind`, "func (s *Store) Rewind() {", true},
		{`func \(s \*Store\) Rewind`, "func (s *fakeStore) Rewind() {", false},
		{`func Open`, "func (s *Store) Open() {", false},
		{`func.*Open\s*\(`, "func (s *Store) Open() {", true},
		{`^def save`, "    def save(self):", false},
		{`^\s*def\s+save`, "\tdef  save(self):", true},
		{`(class|struct) \w+Repo`, "struct UserRepo {", true},
		{`store.FindUser`, "db.FindUser(1)", false},
	}
	for _, tt := range tests {
		if got := Matcher(Shapes(tt.pattern, Perl))(tt.line); got != tt.want {
			t.Errorf("%s on %q: got %v", tt.pattern, tt.line, got)
		}
	}
}
