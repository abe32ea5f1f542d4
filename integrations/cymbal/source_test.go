package cymbal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// Each source is the whole of a place for the name "item". An arrow marks the line that declares it.
func TestWhatTheSourceShows(t *testing.T) {
	for _, tt := range []struct {
		file, kind, source string
		stub               bool
	}{
		{"a.go", "method", "→func (i *item) item() {\r\n}", false},
		{"a.py", "function", "@route(\n  '/item',\n)\n→async def item(\n  a,\n): item()", false},
		{"a.py", "function", "@item.setter\n@items\n→def item(self, v): pass", false},
		{"a.py", "function", "@overload\n→def item(a: int): ...", true},
		{"a.py", "function", "@t.overload\n@staticmethod\n→def item(\n) -> int: ...", true},
		{"A.java", "method", "→@Override public String item()\n{\n  return item;\n}", false},
		{"A.java", "method", "→@Named(\"item\") void item() {\n  item();\n}", false},
		{"A.cs", "method", "[Route(\"item\")]\n→public Task item() {}", false},
		{"a.c", "function", "static item_t\n→item(void)\n{\n}", false},
		{"a.h", "type", "→typedef void (*item)(int);", false},
		{"a.h", "struct", "→struct item\n{\n};", false},
		{"a.h", "struct", "→struct item { int a; };", false},
		{"a.h", "enum", "→enum item : int { A };", false},
		{"a.h", "struct", "→struct item;", true},
		{"a.c", "struct", "→struct item x = {0};", true},
		{"a.c", "struct", "→void f(struct item *i) {}", true},
		{"a.c", "struct", "→struct other { struct item *i; };", true},
		{"a.c", "struct", "→  const struct item* i) {", true},
		{"a.cc", "function", "→  item(int a)\n  : a(a) {}", true},
		{"a.h", "function", "→inline item::item(int a) {}", true},
		{"a.cc", "function", "→inline int item(int a) {}", false},
		{"a.rs", "struct", "→struct item;", false},
		{"a.h", "call", "→  explicit item(int a);", true},
		{"a.h", "call", "→  ~item();", true},
		{"a.h", "call", "→  return item(1);", false},
		{"a.cc", "call", "→  item(1);", false},
	} {
		root, source := t.TempDir(), strings.Replace(tt.source, "→", "", 1)
		if err := os.WriteFile(filepath.Join(root, tt.file), []byte("item\n"+source+"\nitem\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		_, want, _ := strings.Cut(tt.source, "→")
		want = want[:strings.IndexAny(want+"\n", "\r\n")]
		reader := sourceReader{budget: maxSourceRead}
		got := reader.describe(root, nudge.Place{Name: "item", Kind: tt.kind, File: tt.file, Line: 2, EndLine: 2 + strings.Count(source, "\n")})
		if got.Text != want || got.Stub != tt.stub {
			t.Errorf("%s %q: got line %q and stub %v", tt.file, tt.source, got.Text, got.Stub)
		}
	}
}

// Outside a repository, only $CYMBAL_DB names an index, and that may be of any folder.
func TestAnswersWithoutARepository(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "a.go"), []byte("func (s *Store) Open() {}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	reply := `{"results": [{"name": "Open", "file": "` + filepath.ToSlash(root) + `/a.go", "rel_path": "a.go", "start_line": 1}]}`
	for dir, want := range map[string]int{root: 1, filepath.Join(root, "sub"): 1, filepath.Dir(root): 1, root + "-other": 0} {
		places, err := parsePlaces([]byte(reply), nudge.VerbShow, index{dir: dir})
		if err != nil || len(places) != want || want > 0 && !strings.Contains(places[0].Text, "*Store") {
			t.Errorf("in %s: got %+v, %v", dir, places, err)
		}
	}
}
