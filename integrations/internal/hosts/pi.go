package hosts

import "github.com/cymbal-hook/cymbal-hook/integrations/internal/target"

func pi(s site) Setup {
	return Setup{
		Hooks:  targets{target.Plugin(s, "pi", s.Path("pi", "extensions/cymbal-pi.js"), "pi.js")},
		Advice: inProject(s, "pi loads a project's extensions only once you trust the project"),
	}
}
