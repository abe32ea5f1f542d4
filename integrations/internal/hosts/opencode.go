package hosts

import "github.com/cymbal-hook/cymbal-hook/integrations/internal/target"

func openCode(s site) Setup {
	const file = "plugins/cymbal-opencode.js"
	plugin := target.Plugin(s, "opencode", s.Path("opencode", file), "opencode.js")
	plugin.Rival = s.At(user).Path("opencode", file)
	if s.Scope == user {
		plugin.Rival = s.At(project).Path("opencode", file)
	}
	return Setup{Hooks: targets{plugin}}
}
