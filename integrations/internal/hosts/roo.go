package hosts

import (
	"path/filepath"
	"slices"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
	"github.com/cymbal-hook/cymbal-hook/internal/edit"
)

// Roo reads only the first tier that has anything: the rules folders, then
// .roorules, then .clinerules as a file. A new file in a higher tier would hide the
// user's rules, so the primer goes into the tier that is in use.
func roo(s site) Setup {
	own, files := s.InRoot(".roo/rules/cymbal.md"), []string{s.InRoot(".roorules"), s.InRoot(".clinerules")}
	rules := target.Rules{Host: "roo", Path: own, Others: append([]string{own}, files...)}
	i := slices.IndexFunc(files, func(path string) bool { return !edit.IsBlank(disk.Peek(path)) })
	if i >= 0 && !hasRules(s, s.InRoot(".roo/rules")) && !hasRules(s, s.InHome(".roo/rules")) {
		rules.Path = files[i]
	}
	return Setup{Rules: targets{rules}, Advice: []string{"Roo Code was discontinued in May 2026; the rules file still works in its last version"}}
}

// hasRules reports whether a folder has a file besides ours and the system's.
func hasRules(s site, dir string) bool {
	return slices.ContainsFunc(s.Glob(dir, "* */* */*/* */*/*/*"), func(path string) bool {
		return disk.IsFile(path) && path != filepath.Join(dir, "cymbal.md") && filepath.Base(path) != ".DS_Store"
	})
}
