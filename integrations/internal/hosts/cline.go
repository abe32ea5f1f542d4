package hosts

import (
	"path/filepath"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

func cline(s site) Setup {
	// The CLI looks in both folders, so one script in the editor extension's serves both.
	cliFolder, extensionFolder := s.Path("cline", "hooks"), s.InHome("Documents/Cline/Hooks")
	rules := target.Rules{Host: "cline", Path: s.Path("cline", "rules/cymbal.md")}
	setup := Setup{signs: []string{s.Path("cline", ""), s.InHome("Documents/Cline")}}
	if s.Scope != user {
		extensionFolder, rules.Path, rules.Others = s.InRoot(".clinerules/hooks"), s.InRoot(".clinerules/cymbal.md"), []string{s.InRoot(".clinerules")}
	}
	hooks := target.HookScript(s, "cline", clineScripts(s, extensionFolder)...)
	hooks.Former = clineScripts(s, cliFolder)
	if s.Scope != user && disk.IsFile(s.InRoot(".clinerules")) {
		hooks, rules.Path = target.HookScript(s, "cline", hooks.Former...), s.InRoot(".clinerules")
		setup.Advice = []string{"Cline's editor extension looks for hooks in .clinerules/hooks, but .clinerules is a file here; " +
			"`cymbal-hook install cline --scope user` serves the extension too"}
	} else if hooks.IsTaken() {
		setup.Advice = []string{"Cline's editor extension runs only your own script in " + extensionFolder + "; the CLI runs ours too"}
	}
	setup.Hooks, setup.Rules = targets{hooks}, targets{rules}
	return setup
}

// clineScripts returns the names that a hook may have in a folder. The extension takes
// only the first, and the second is for when the user has a hook of their own.
func clineScripts(s site, folder string) []string {
	path := filepath.Join(folder, "PreToolUse")
	if s.Windows {
		return []string{path + ".ps1"}
	}
	return []string{path, path + ".sh"}
}
