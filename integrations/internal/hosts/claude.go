package hosts

import (
	"slices"
	"strings"

	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hookline"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

func claudeCode(s site) Setup {
	const name = "claude-code"
	hooks := target.Settings{Host: name, Path: s.Settings(name), Entry: target.Entry{Marker: hookline.Name}, TakesGrant: true}
	hooks.Alongside = []string{s.At(user).Settings(name), s.At(project).Settings(name), s.At(local).Settings(name)}
	layers, policies := s.Layers(name), hostconfig.Policies(name)
	setup := Setup{
		Hooks:  targets{hooks},
		Plugin: enablingPlugin(layers, "enabledPlugins"),
		Problems: slices.Concat(switchedOff(s, policies, "allowManagedHooksOnly", true), switchedOff(s, layers, "disableAllHooks", true),
			claudeWouldAsk(s, layers, policies), sandboxStops(s, name, "Claude Code")),
	}
	if s.Scope == local && s.InRepo {
		setup.Advice = []string{"keep .claude/settings.local.json out of git: it has a path of this computer"}
	}
	return setup
}

// claudeWouldAsk reports it if Claude Code wouldn't simply run the queries.
func claudeWouldAsk(s site, layers, policies hostconfig.Layers) []problem {
	mode := layers.First("permissions.defaultMode").Text()
	fix, granted := "run `cymbal-hook install claude-code --allow`", s.Allow // In a dry run the rules aren't in the file.
	if policies.First("allowManagedPermissionRulesOnly").Any == true {
		layers, fix, granted = policies, "ask whoever manages this computer for rules such as Bash(cymbal show *)", false
	}
	tools := []string{"Bash"}
	if s.Windows {
		tools = append(tools, "PowerShell")
	}
	var problems []problem
	for _, tool := range tools {
		for query := range strings.FieldsSeq(hostconfig.Queries) {
			covers := func(rule hostconfig.Value) bool {
				return hostconfig.RuleCovers(rule.Text(), tool, "cymbal "+query+" Name")
			}
			for _, list := range []string{"deny", "ask"} { // These win over any rule that allows.
				rules := layers.Items("permissions." + list)
				if i := slices.IndexFunc(rules, covers); i >= 0 {
					return []problem{target.Pending.At(rules[i].File, "the "+list+" rule "+rules[i].Text()+" stops cymbal's queries", "remove that rule, or narrow it")}
				}
			}
			if !granted && mode != "bypassPermissions" && mode != "auto" && !slices.ContainsFunc(layers.Items("permissions.allow"), covers) {
				problems = []problem{target.Pending.At("", "Claude Code asks before each cymbal command", fix)}
			}
		}
	}
	return problems
}
