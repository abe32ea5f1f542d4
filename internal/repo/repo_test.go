package repo

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

func tree(t *testing.T, archive string) string {
	dir := disk.Resolve(t.TempDir())
	if err := txtar.Write(txtar.Parse([]byte(archive)), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCheckouts(t *testing.T) {
	dir := tree(t, "-- .git/HEAD --\n-- .jj/repo/x --\n-- work/.jj/repo --\n../../.jj/repo\n-- old/.hg/x --\n")
	for from, want := range map[string]struct{ root, common string }{
		"src/a": {".", ".git"}, "work/src": {"work", ".git"}, "old/src": {"old", "old/.git"},
	} {
		root, _ := Root(filepath.Join(dir, from))
		if root != filepath.Join(dir, want.root) || CommonDir(root) != filepath.Join(dir, want.common) || HasGit(root) != (root == dir) {
			t.Errorf("%s is in %s, with the git folder %s", from, root, CommonDir(root))
		}
	}
	if home, _ := os.UserHomeDir(); IsHome(dir) || home != "" && !IsHome(home+"/") {
		t.Error("IsHome is wrong")
	}
}

func TestIgnorer(t *testing.T) {
	isIgnored := Ignorer(tree(t, "-- .gitignore --\n\uFEFFout/\r\n#a.go\n*.min.js\n!keep.min.js\n/top.go \n"+
		"-- web/.gitignore --\n/cache\n!b.min.js\n-- .git/info/exclude --\nscratch*\n"))
	for file, want := range map[string]bool{
		"a.go": false, "#a.go": false, "out/a.go": true, "src/out/a.go": true, "outer/a.go": false, "top.go": true, "src/top.go": false,
		"a.min.js": true, "keep.min.js": false, "web/b.min.js": false, "web/cache/a.go": true, "cache/a.go": false, "x/scratch.py": true,
	} {
		if isIgnored(file) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}
