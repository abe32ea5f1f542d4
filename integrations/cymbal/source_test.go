package cymbal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cymbal-hook/cymbal-hook/internal/repo"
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
		{"a.h", "struct", "→struct item {\n  item() {}\n};\nclass B {\n};", true},
		{"a.h", "struct", "→struct item {\n  item() {}", true},
		{"a.c", "struct", "→struct item x = {0};", true},
		{"a.c", "struct", "→void f(struct item *i) {}", true},
		{"a.c", "struct", "→struct other { struct item *i; };", true},
		{"a.c", "struct", "→  const struct item* i) {", true},
		{"a.cc", "function", "→  item(int a)\n  : a(a) {}", true},
		{"a.h", "function", "→inline item::item(int a) {}", true},
		{"a.cc", "function", "→inline int item(int a) {}", false},
		{"a.rs", "struct", "→struct item;", false},
	} {
		root, source := t.TempDir(), strings.Replace(tt.source, "→", "", 1)
		if err := os.WriteFile(filepath.Join(root, tt.file), []byte("item\n"+source+"\nitem\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		_, want, _ := strings.Cut(tt.source, "→")
		want = want[:strings.IndexAny(want+"\n", "\r\n")]
		info, _ := os.Stat(filepath.Join(root, tt.file))
		place := nudge.Place{Name: "item", Kind: tt.kind, File: tt.file, Line: 2, EndLine: 2 + strings.Count(source, "\n")}
		files := fileReader{root: root, isIgnored: repo.Ignorer(root)}
		got, _ := files.describe(row{place, info.ModTime().UnixNano(), info.Size()}, true)
		if got.Text != want || got.Stub != tt.stub || got.Bytes != len(source)+len("\n") {
			t.Errorf("%s %q: got %+v", tt.file, tt.source, got)
		}
	}
}
