package hosts

import (
	"github.com/cymbal-hook/cymbal-hook/formats"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/hostconfig"
	"github.com/cymbal-hook/cymbal-hook/integrations/internal/target"
)

func cursor(s site) Setup {
	hooks := target.Settings{
		Host: "cursor", Path: s.Path("cursor", "hooks.json"), Flat: true, InText: true,
		Comments: true, TrailingCommas: true, Events: hostconfig.CursorEvents,
	}
	rules := target.Rules{Host: "cursor", Path: s.Path("cursor", "rules/cymbal.mdc"), Header: string(formats.MDC.Remind(formats.Payload{}, "", ""))}
	ignored := s.Glob(s.Path("cursor", "rules"), "*.md */*.md */*/*.md */*/*/*.md")
	return Setup{Hooks: targets{hooks}, Rules: targets{rules}, RulesOnRequest: true, Ignored: ignored}
}
