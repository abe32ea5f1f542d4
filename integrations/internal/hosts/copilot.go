package hosts

import (
	"slices"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

// VS Code's agent runs Copilot's hook files too.
func copilot(s site) Setup {
	hooks := target.Settings{
		Host: "copilot", Path: s.Path("copilot", "hooks/cymbal-hook.json"), Flat: true,
		Entry: target.Entry{Type: "command", TimeoutSec: target.TimeoutSeconds},
	}
	projects := hostconfig.Read(s.InRoot(".github/copilot/settings.local.json"), s.InRoot(".github/copilot/settings.json"))
	users := hostconfig.Read(s.At(user).Settings("copilot"))
	problems := switchedOff(s, users, "disableAllHooks", true)
	for i := range problems { // Copilot's help says so, yet 1.0.102 runs the hooks.
		problems[i].Kind = target.Pending
	}
	return Setup{
		Hooks:  targets{hooks},
		Plugin: enablingPlugin(users, "enabledPlugins"),
		Advice: inProject(s, "Copilot runs a project's hooks only in folders that you trust"),
		Problems: slices.Concat(problems, switchedOff(s, hostconfig.Read(hooks.Path), "disableAllHooks", true), switchedOff(s, projects, "disableAllHooks", true),
			asksFirst("Copilot", "start it with `--allow-tool 'shell(cymbal:*)'`", hostconfig.Read(s.At(user).Path("copilot", "permissions-config.json")))),
	}
}
