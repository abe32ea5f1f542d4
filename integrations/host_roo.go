package integrations

import (
	"io/fs"
	"os"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// Roo reads only the first tier that has anything: the rules folders, then
// .roorules, then .clinerules as a file. A new file in a higher tier would hide the
// user's rules, so the primer goes into the tier that is in use.
func roo() host {
	return host{
		name:   "roo",
		noUser: "a file in ~/.roo/rules would hide every project's .roorules and .clinerules",
		signs:  func(s site) []string { return []string{s.inHome(".roo")} },
		rules: func(s site) []target {
			own, files := s.inRoot(".roo/rules/cymbal.md"), []string{s.inRoot(".roorules"), s.inRoot(".clinerules")}
			t := rules{owner: "roo", path: own, others: append([]string{own}, files...)}
			if i := slices.IndexFunc(files, hasText); i >= 0 && !hasRules(s.inRoot(".roo/rules")) && !hasRules(s.inHome(".roo/rules")) {
				t.path = files[i]
			}
			return []target{t}
		},
		advice: func(site) []string {
			return []string{"Roo Code was discontinued in May 2026; the rules file still works in its last version"}
		},
	}
}

func hasText(path string) bool { return !edit.IsBlank(edit.Peek(path)) }

// hasRules reports whether a folder has a file besides ours and the system's.
func hasRules(dir string) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		found = found || err == nil && !entry.IsDir() && path != "cymbal.md" && entry.Name() != ".DS_Store"
		return nil
	})
	return found
}
