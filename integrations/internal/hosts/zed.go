package hosts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

func zed(s site) Setup {
	rules := target.Rules{Host: "zed", Path: s.Path("zed", "AGENTS.md")}
	if s.Scope != user {
		rules.Others = zedFiles(s)
		rules.Path = cmp.Or(firstFile(rules.Others), s.InRoot("AGENTS.md"))
		rules.Hides = hiddenFromZed(s, rules.Path)
	}
	return Setup{Rules: targets{rules}, Ignored: []string{s.Path("zed", "rules.md")}}
}

// zedFiles returns the files of which Zed reads only the first that exists.
func zedFiles(s site) (paths []string) {
	const names = ".rules .cursorrules .windsurfrules .clinerules .github/copilot-instructions.md AGENT.md AGENTS.md CLAUDE.md GEMINI.md"
	for name := range strings.FieldsSeq(names) {
		paths = append(paths, s.InRoot(name))
	}
	return paths
}

// hiddenFromZed returns the file that path would hide, if no earlier one does already.
func hiddenFromZed(s site, path string) string {
	files := zedFiles(s)
	if i := slices.Index(files, path); firstFile(files[:i]) == "" {
		return firstFile(files[i+1:])
	}
	return ""
}

func firstFile(paths []string) string {
	if i := slices.IndexFunc(paths, disk.IsFile); i >= 0 {
		return paths[i]
	}
	return ""
}
