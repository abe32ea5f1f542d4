package hosts

import (
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
	"github.com/cymbal-hook/cymbal-hook/internal/disk"
)

// Devin is Windsurf's successor. It reads Windsurf's rules files, and has hooks too.
func devin(s site) Setup {
	hooks := target.Settings{Host: "devin", Path: s.InRoot(devinHooks), TopLevel: true, Comments: true, TrailingCommas: true}
	rules := windsurfRules(s, "devin", devinRule)
	if s.Scope == user {
		hooks.Path, hooks.TopLevel = s.Path("devin", "config.json"), false
		rules = target.Rules{Host: "devin", Path: s.Path("devin", "AGENTS.md")}
	} else if disk.IsFile(s.InRoot(windsurfRule)) { // It shares that, or it would read the primer twice.
		rules = windsurfRules(s, "devin", windsurfRule)
	}
	return Setup{Hooks: targets{hooks}, Rules: targets{rules}}
}
