package hosts

import (
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

// Kilo is a fork of OpenCode 1, and takes the same plugin.
func kilo(s site) Setup {
	const how = "add `\"permission\": {\"bash\": {\"cymbal *\": \"allow\"}}` to its kilo.json"
	settings := append(s.Glob(s.Root, "kilo.json* .kilo/kilo.json*"), s.Glob(s.At(user).Path("kilo", ""), "kilo.json*")...)
	return Setup{
		Hooks:    targets{target.Plugin(s, "kilo", s.Path("kilo", "plugins/cymbal-kilo.js"), "opencode.js")},
		Problems: asksFirst("Kilo", how, hostconfig.Read(settings...)),
	}
}
