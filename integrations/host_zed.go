package integrations

import (
	"cmp"
	"path/filepath"
	"slices"
)

// zedFiles returns the files of which Zed reads only the first that exists.
func zedFiles(s site) (paths []string) {
	for _, name := range []string{
		".rules", ".cursorrules", ".windsurfrules", ".clinerules", ".github/copilot-instructions.md",
		"AGENT.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md",
	} {
		paths = append(paths, s.inRoot(name))
	}
	return paths
}

// hiddenFromZed returns the files that path would hide, if no earlier one does already.
func hiddenFromZed(s site, path string) []string {
	files := zedFiles(s)
	if i := slices.Index(files, path); firstFile(files[:i]) == "" {
		return files[i+1:]
	}
	return nil
}

func zed() host {
	dir := func(s site) string { return s.appFolder("zed", "Zed") }
	return host{
		name:    "zed",
		program: "zed",
		signs:   func(s site) []string { return []string{dir(s)} },
		rules: func(s site) []target {
			if s.scope == User {
				return []target{rules{owner: "zed", path: filepath.Join(dir(s), "AGENTS.md")}}
			}
			path := cmp.Or(firstFile(zedFiles(s)), s.inRoot("AGENTS.md"))
			return []target{rules{owner: "zed", path: path, others: zedFiles(s), hides: hiddenFromZed(s, path)}}
		},
		ignored: func(s site) string { return s.in(dir(s), ".zed", "rules.md") },
	}
}
