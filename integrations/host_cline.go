package integrations

import (
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/internal/protocol"
)

func cline() host {
	dir := func(s site) string { return s.homeOr("CLINE_DIR", ".cline") }
	return host{
		name:    "cline",
		program: "cline",
		signs: func(s site) []string {
			return []string{dir(s), s.inHome("Documents/Cline"), s.inRoot(".clinerules"), s.inRoot(".cline")}
		},
		hooks: func(s site) []target {
			path := s.in(dir(s), ".cline", "hooks/PreToolUse")
			// The user may have a hook of their own under the first name.
			paths := []string{path, path + ".sh"}
			if s.windows {
				paths = []string{path + ".ps1"}
			}
			return []target{s.hookScript(protocol.Named("cline"), paths...)}
		},
		rules: func(s site) []target {
			file := s.inRoot(".clinerules")
			t := rules{owner: "cline", path: filepath.Join(file, "cymbal.md"), others: []string{file}}
			if s.scope == User {
				t.path, t.others = filepath.Join(dir(s), "rules", "cymbal.md"), nil
			} else if isFile(file) {
				t.path = file
			}
			return []target{t}
		},
	}
}
