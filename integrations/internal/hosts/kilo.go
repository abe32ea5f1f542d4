package hosts

import "github.com/cymbal-hook/cymbal-hook/integrations/internal/target"

// Kilo is a fork of OpenCode 1, and takes the same plugin.
func kilo(s site) Setup {
	return Setup{Hooks: targets{target.Plugin(s, "kilo", s.Path("kilo", "plugins/cymbal-kilo.js"), "opencode.js")}}
}
